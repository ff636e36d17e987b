#version 450 core
#include "liquid.glsl"
#include "ripples.glsl"

in vec3 v_world;
in vec2 v_place;
flat in mat3 v_turn;
flat in vec4 v_size;
flat in vec3 v_plane;
flat in float v_disc;

const float MENISCUS = 0.0025;  // m

void main() {
    float footprint = length(fwidth(v_place)) * 0.7;
    float depth = min(v_plane.x + dot(v_plane.yz, v_place), v_size.y);
    float from_axis = length(v_place);
    if (depth <= 0.0 || v_disc * from_axis > 0.5 * v_size.x) {
        discard;
    }
    vec3 waves = ripples(v_place, v_size.w, footprint);
    vec2 to_wall = max(0.5 * v_size.xz - abs(v_place), 0.0), climb = exp(-to_wall / MENISCUS);
    vec2 outward = sign(v_place);
    if (v_disc > 0.0) {
        climb = vec2(exp((from_axis - 0.5 * v_size.x) / MENISCUS));
        outward = v_place / max(from_axis, 1e-6);
    }
    vec2 slope = v_plane.yz + waves.xy + 0.45 * outward * climb * smoothstep(MENISCUS, 0.0, footprint);
    vec3 normal = v_turn * normalize(vec3(-slope.x, 1.0, -slope.y)), view = normalize(eye - v_world);
    float n_v = abs(dot(normal, view)), share = fresnel(n_v), key = key_share(v_world);

    // Light goes down to the bottom, and comes back up along the refracted ray.
    float slant = inversesqrt(1.0 - (1.0 - n_v * n_v) / (INDEX * INDEX));
    float path = 1e3 * depth * (1.0 + slant) * (1.0 + 1.5 * max(climb.x, climb.y));
    // Each ripple is a lens, which brightens the bottom on one side of it.
    float focus = clamp(1.0 + 1.6 * dot(v_turn * vec3(waves.x, 0.0, waves.y), view), 0.4, 1.6);
    vec3 own = (1.0 - share) * 0.5 * scattered(path, key) * focus;
    own += share * mirrored(v_world, view, normal, 0.02, key) + waves.z * CROWN * FILL;
    vec3 through = exp(-ABSORPTION * path) * (1.0 - share) * min(0.75 * focus, 1.0);
    show(own, through, smoothstep(0.0, 4e-5, depth));
}
