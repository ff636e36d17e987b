// Which of a facility's spaces a point is in, and how open it is there. premises.py fills the maps.
#include "daylight.glsl"

layout(binding = 4) uniform usampler2D place_numbers;
layout(binding = 5) uniform sampler2D places;
layout(binding = 6) uniform sampler2D floor_shade;
uniform vec3 grid;  // the x and z at which the maps start, and the side of a cell

const float WALL = 0.1;  // m of each wall that lie within its space
const float NO_CEILING = 1e5;

// `enter` sets them.
vec3 room_low, room_high;
bool outdoors;

int place_at(vec3 world) {
    ivec2 cell = ivec2(floor((world.xz - grid.xy) / grid.z));
    return int(texelFetch(place_numbers, clamp(cell, ivec2(0), textureSize(place_numbers, 0) - 1), 0).r);
}

float ceiling_of(int place) {
    return texelFetch(places, ivec2(1, place), 0).x;
}

// A wall's two faces belong to the spaces that they look into.
void enter(vec3 world, vec3 normal) {
    vec3 before = world + 0.75 * grid.z * normal;
    int place = place_at(before);
    vec4 sides = texelFetch(places, ivec2(0, place), 0);
    float ceiling = ceiling_of(place);
    outdoors = ceiling > NO_CEILING || before.y > ceiling + WALL;
    room_low = outdoors ? vec3(-1e6, 0.0, -1e6) : vec3(sides.x + WALL, 0.0, sides.y + WALL);
    room_high = outdoors ? vec3(1e6) : vec3(sides.z - WALL, ceiling, sides.w - WALL);
}

// Metres towards the key light before the room ends. What lies beyond casts no shadow here.
float room_towards(vec3 world, vec3 way) {
    vec3 gaps = (mix(room_low - WALL, room_high + WALL, step(0.0, way)) - world) / way;
    return min(gaps.x, min(gaps.y, gaps.z));
}

// Outdoors, the share of the sun that the buildings let by.
float past_buildings(vec3 world, vec3 way) {
    const int STEPS = 5;
    const float TALLEST = 4.5;  // m along the light, beyond which a building's shadow is cut short
    vec3 aside = 0.3 * normalize(vec3(way.z, 0.0, -way.x));
    float lit = 1.0;
    for (int index = 0; index < 2 * STEPS; index++) {
        // Steps to each side of the ray find a building, whose box then gives the exact edge.
        int place = place_at(world + way * (TALLEST * (index / 2 + 0.5) / STEPS) + aside);
        float ceiling = ceiling_of(place);
        aside = -aside;
        if (ceiling < NO_CEILING && world.y < ceiling) {
            vec4 gaps = (texelFetch(places, ivec2(0, place), 0) - world.xzxz) / way.xzxz;
            vec2 entries = min(gaps.xy, gaps.zw), exits = max(gaps.xy, gaps.zw);
            float leaves = min(min(exits.x, exits.y), (ceiling + WALL - world.y) / way.y);
            float within = leaves - max(max(entries.x, entries.y), 0.0);
            lit = min(lit, 1.0 - smoothstep(0.0, 0.15, within));
        }
    }
    return lit;
}

// From 0 to 1: how much of the light near the floor is taken by what stands round about.
float crowding(vec3 world, vec3 normal) {
    vec2 place = (world.xz + 0.12 * normal.xz - grid.xy) / (grid.z * textureSize(floor_shade, 0));
    // A thing's own footprint says nothing of its top.
    float fade = mix(0.45, 0.05, max(normal.y, 0.0));
    return textureLod(floor_shade, place, 0.0).r * exp(-max(world.y, 0.0) / fade);
}
