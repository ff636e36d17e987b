#version 450 core
// Lunar soil, from the maps of soil_maps.py. Their mipmaps keep it from shimmering.
#include "sunlight.glsl"
#include "pixel_eye.glsl"
#include "tone.glsl"

layout(binding = 4) uniform sampler2DArray relief;
layout(binding = 5) uniform sampler2D craters;
layout(binding = 6) uniform sampler2D grain;
uniform mat2 sunward;
uniform float relief_reach;  // m, of the first map. Each reaches four times as far as the last.
uniform float clearing;      // m: half its side
uniform float lighting;

in vec3 v_world;
centroid in vec3 v_normal;
in vec3 v_albedo;
flat in float v_cratered;

out vec4 pixel;

const float FIRST_TILE = 2.3;  // m across the smallest craters' tile
const float TILE_GROWTH = 2.83;
const float MOST_TAPS = 4.0;
// The share of the sun's light that a shadow keeps. A bed is worked in, and must be seen there too.
const float SHADE_FILL = 0.034, BED_FILL = 0.075;

// The slopes, the skyline and the brightness so far, as in a texel.
vec4 ground;
// A pixel covers a strip of ground, `smear` long, which is read in `taps` pieces `footprint` wide.
// That is anisotropic filtering. Mesa's own can take minutes over one picture of a horizon.
vec2 place, smear;
float taps, footprint;

vec4 decoded(vec4 texel) {
    return (texel * 255.0 - 128.0) / 127.0;
}

// Lays finer relief on what there is, whose slope tips its skyline.
void lay(vec4 finer) {
    ground.z = max(ground.z, ground.x + finer.z);
    ground.xyw += finer.xyw;
}

vec4 landscape(float level) {
    float scale = 0.5 / (relief_reach * exp2(2.0 * level));
    float lod = log2(footprint * scale * float(textureSize(relief, 0).x));
    vec2 at = place * scale + 0.5, stride = 0.25 * smear * scale;
    return decoded(0.5 * (textureLod(relief, vec3(at - stride, level), lod) + textureLod(relief, vec3(at + stride, level), lod)));
}

// A tile cannot be turned, or its shadows would be. It can be mirrored across the sun's bearing.
vec4 tiled(sampler2D tile, float size, float order) {
    float mirror = 1.0 - 2.0 * mod(order, 2.0);
    float lod = log2(footprint / size * float(textureSize(tile, 0).x));
    vec2 scale = vec2(1.0, mirror) / size, at = place * scale + order * vec2(0.37, 0.61);
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; tap++) {
        sum += textureLod(tile, at + (tap / taps - 0.5) * smear * scale, lod);
    }
    return decoded(sum / taps) * vec4(1.0, mirror, 1.0, 1.0);
}

void main() {
    place = sunward * v_world.xz;
    vec2 dx = dFdx(place), dy = dFdy(place);
    smear = dot(dx, dx) > dot(dy, dy) ? dx : dy;
    float longest = length(smear) + 1e-9;
    float shortest = abs(dx.x * dy.y - dx.y * dy.x) / longest + 1e-9;
    taps = clamp(ceil(longest / shortest - 0.5), 1.0, MOST_TAPS);
    footprint = max(shortest, longest / taps);

    float level = max(0.5 * log2(max(abs(place.x), abs(place.y)) / (0.95 * relief_reach) + 1e-6) + 1.0, 0.0);
    float coarser = smoothstep(0.85, 1.0, fract(level)) * step(level, 4.0);
    level = min(floor(level), 4.0);
    ground = landscape(level);
    if (coarser > 0.0) {
        ground = mix(ground, landscape(level + 1.0), coarser);
    }

    // Craters grow with their distance from the clearing, so no tile is seen often enough to tell.
    float outside = length(max(abs(v_world.xz) - clearing, 0.0));
    float order = log2(1.0 + outside / 3.5) / log2(TILE_GROWTH), change = fract(order);
    order -= change;
    float size = FIRST_TILE * pow(TILE_GROWTH, order);
    if (change > 0.0) {
        lay(tiled(craters, size * TILE_GROWTH * TILE_GROWTH, order + 2.0) * smoothstep(0.0, 0.8, change));
    }
    lay(tiled(craters, size * TILE_GROWTH, order + 1.0) * v_cratered);
    lay(tiled(craters, size, order) * v_cratered * smoothstep(1.0, 0.4, change));

    vec4 clods = vec4(0.0);
    if (footprint < 0.06) {
        float rubble = clamp(0.5 + 0.3 * v_cratered + 0.8 * ground.w, 0.4, 1.1) * smoothstep(0.06, 0.03, footprint);
        clods = tiled(grain, 1.9, 1.0) * rubble * 0.7;
        lay(clods);
        if (footprint < 0.012) {
            lay(tiled(grain, 0.43, 2.0) * 0.85 * smoothstep(0.012, 0.006, footprint));
        }
    }

    vec3 facing = normalize(v_normal), view = normalize(eye - v_world);
    vec2 tilt = sunward * -ground.xy;
    vec3 normal = normalize(facing + vec3(tilt.x, 0.0, tilt.y));
    float sun_height = light.y / length(light.xz);
    float sun = smoothstep(sun_height + 0.06, sun_height - 0.06, ground.z - dot(facing.xz, light.xz));
    // The clods fray a shadow's edge, as they would if they stood up.
    sun *= sun_share(v_world + vec3(0.0, 0.003 * max(clods.w, 0.0), 0.0), facing);

    float n_l = max(dot(normal, light), 0.0), n_v = max(dot(normal, view), 0.0);
    vec3 albedo = v_albedo * (1.0 + 0.3 * ground.w);
    float fill = mix(BED_FILL, SHADE_FILL, v_cratered) * (1.0 + 0.5 * ground.x + 2.0 * (1.0 - facing.y));
    vec3 color = albedo * SUNLIGHT * (soil_scatter(n_l, n_v, dot(view, light)) * sun + max(fill, 0.01));
    pixel = displayed(color * lighting, pixel_noise());
}
