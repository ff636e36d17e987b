// The light of a plant room: a floor, pale walls, and a ceiling with rows of luminaires.
#ifdef FACILITY
#include "spaces.glsl"
#else
layout(binding = 4) uniform sampler3D open_above;
layout(binding = 5) uniform sampler3D open_below;
uniform vec3 room_low;
uniform vec3 room_high;
uniform vec3 work;
uniform float cell;
#endif

const vec3 FLOOR = vec3(0.32, 0.315, 0.31);
const vec3 WALLS = vec3(0.55, 0.57, 0.60);
const vec3 CEILING = vec3(0.47, 0.485, 0.51);
const vec3 LAMP = vec3(7.0, 7.1, 7.3);
const vec2 LAMP_PITCH = vec2(2.0, 1.6);  // m
const vec2 LAMP_HALF = vec2(0.6, 0.09);  // m
const float LAMP_COVER = 4.0 * LAMP_HALF.x * LAMP_HALF.y / (LAMP_PITCH.x * LAMP_PITCH.y);

struct Openness {
    vec3 above;  // towards +x, +y and +z
    vec3 below;
};

Openness openness_at(vec3 world, vec3 normal) {
#ifdef FACILITY
    vec3 open = vec3(1.0 - 0.42 * crowding(world, normal));
    return Openness(open, open);
#else
    vec3 place = (world + normal * 0.7 * cell - room_low) / (room_high - room_low);
    return Openness(textureLod(open_above, place, 0.0).rgb, textureLod(open_below, place, 0.0).rgb);
#endif
}

// The share of the light from round `direction` that fixed things let through.
float open_towards(Openness open, vec3 direction) {
    vec3 up = 0.5 + 0.5 * direction, down = 1.0 - up;
    up *= up;
    down *= down;
    return (dot(up, open.above) + dot(down, open.below)) / dot(up + down, vec3(1.0));
}

// Darkens where the walls, the floor and the ceiling meet.
float corner_shade(vec3 world, vec3 normal) {
    vec3 to_low = max(world - room_low, 0.0), to_high = max(room_high - world, 0.0);
    vec3 nearness = 1.0 / (1.0 + 3.0 * min(to_low, to_high));
    // A surface is not shaded by the side of the room that is behind it.
    vec3 behind = max(normal * sign(to_high - to_low), 0.0);
#ifdef FACILITY
    // Slighter, since it runs on across doorways.
    nearness *= 0.8;
#endif
    vec3 left = 1.0 - 0.4 * nearness * nearness * (1.0 - behind);
    return left.x * left.y * left.z;
}

#ifdef FACILITY
// Every room is lit evenly from its ceiling. Outdoors the key light is the sun.
float key_reach(vec3 world) {
    return outdoors ? 1.45 * past_buildings(world, light) : 0.5;
}

vec3 ambient(vec3 normal) {
    vec3 above = outdoors ? vec3(0.46, 0.55, 0.72) : vec3(0.72, 0.74, 0.77);
    vec3 below = outdoors ? vec3(0.4, 0.39, 0.36) : vec3(0.66, 0.66, 0.67);
    // Walls that face different ways differ, so that a corner can be seen.
    vec3 level = vec3(0.76, 0.78, 0.82) * (outdoors ? 0.8 : 1.0);
    level *= 1.0 - 0.06 * normal.z + 0.07 * normal.x + 0.1 * normal.z * normal.z;
    return mix(level, normal.y > 0.0 ? above : below, normal.y * normal.y);
}
#else
// The luminaires shine downwards, and are brightest over the work, so their light has a shape.
float key_reach(vec3 world) {
    vec2 away = world.xz - work.xz;
    float pool = 0.5 + 0.5 / (1.0 + dot(away, away) / 4.0);
    return pool * smoothstep(0.0, 1.5, room_high.y - world.y);
}

// Irradiance over pi. The far end of the room is the brighter, which gives upright faces form.
vec3 ambient(vec3 normal) {
    vec3 pole = normal.y > 0.0 ? CEILING + 0.12 * LAMP * LAMP_COVER : FLOOR;
    vec3 level = WALLS * (1.08 + 0.2 * normal.z + 0.12 * normal.x);
    return mix(level, pole, normal.y * normal.y);
}
#endif

// A band of the walls, `width` radians to each side of `centre`.
float upright(vec2 bearing, vec2 centre, float width, float blur) {
    float square = width * width + blur * blur;
    return width * inversesqrt(square) * exp((dot(bearing, centre) - 1.0) / square);
}

// What a mirror ray from `world` meets, blurred over about `blur` radians.
vec3 reflected(vec3 world, vec3 ray, float blur) {
    float soft = 0.03 + blur;
    float rise = ray.y;
#ifdef FACILITY
    if (outdoors) {
        return mix(LAND, mix(sky(rise), HAZE, min(blur, 0.6)), smoothstep(-soft, soft, rise));
    }
#endif
    vec3 color = mix(FLOOR, WALLS, smoothstep(-0.25 - soft, -0.25 + soft, rise));
    // Lit panels and dark doorways, whose sheen runs on across the floor. They streak upright metal.
    vec2 bearing = ray.xz / max(length(ray.xz), 1e-4);
    float streaks = 2.2 * upright(bearing, vec2(-0.77, 0.64), 0.16, blur)
        + 1.2 * upright(bearing, vec2(0.97, -0.24), 0.22, blur)
        - 0.8 * upright(bearing, vec2(0.66, 0.75), 0.26, blur)
        - 0.7 * upright(bearing, vec2(-0.94, -0.34), 0.24, blur);
    color *= 1.0 + (streaks + 0.5 * max(bearing.y, 0.0)) * (1.0 - rise * rise);

    float reach = max(room_high.y - world.y, 0.3) / max(rise, 0.05);
    vec2 hit = world.xz + ray.xz * reach - 0.5 * (room_low.xz + room_high.xz);
    vec2 away = abs(fract(hit / LAMP_PITCH + 0.5) - 0.5) * LAMP_PITCH;
    vec2 smear = vec2(0.02 + blur * reach);
    // Blur spreads a lamp's light and adds none.
    vec2 width = max(LAMP_HALF, smear), edge = min(LAMP_HALF, smear);
    vec2 cover = clamp((width + edge - away) / (2.0 * edge), 0.0, 1.0) * LAMP_HALF / width;
    float lamp = mix(cover.x * cover.y, LAMP_COVER, smoothstep(0.3, 0.9, smear.x));
    return mix(color, CEILING + LAMP * lamp, smoothstep(0.3 - soft, 0.3 + soft, rise));
}
