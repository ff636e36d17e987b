#version 450 core
#include "liquid.glsl"
#include "ripples.glsl"
#include "film.glsl"

const float EDGE = 0.22;                             // of a full cell
const vec3 WAVELENGTHS = vec3(640.0, 540.0, 450.0);  // nm

void main() {
    vec2 place = v_world.xz, here = film_at(place, 0);
    float footprint = length(fwidth(place)) * 0.7, soft = max(fwidth(here.y), 0.01);
    float cover = smoothstep(EDGE - soft, EDGE + soft, here.y);
    vec3 waves = ripples(place, -1.0, footprint);
    // What is too thin to be a puddle still darkens the floor.
    float damp = 0.3 * smoothstep(0.0, EDGE, here.y);
    if (cover + damp + waves.z < 0.004) {
        discard;
    }
    float nudge = 0.3 * grid.z / float(textureSize(film, 0).x);
    vec2 inwards = vec2(film_at(place + vec2(nudge, 0.0), 0).y, film_at(place + vec2(0.0, nudge), 0).y) - here.y;
    float lip = smoothstep(EDGE + 0.4, EDGE, here.y);
    vec4 broad = drift(vec3(place, 0.004 * time), 0.11);
    vec4 fine = drift(vec3(mat2(0.8, 0.6, -0.6, 0.8) * place + 0.1 * broad.zw, 0.003 * time), 0.045);
    vec2 slope = 2.4 * inwards * lip + 0.6 * waves.xy + 0.025 * (fine.zw - 0.5);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y)), view = normalize(eye - v_world);
    float n_v = abs(dot(normal, view)), share = fresnel(n_v), key = key_share(v_world);
    float refracted = sqrt(1.0 - (1.0 - n_v * n_v) / (INDEX * INDEX));

    // Two-beam interference in a skin of a few hundred nanometres, which thins towards the edge.
    float skin = 90.0 + 330.0 * broad.x + 130.0 * fine.x + 260.0 * film_at(place, 2).y;
    vec3 fringes = -cos(12.566371 * INDEX * skin * refracted / WAVELENGTHS);
    float sheen = smoothstep(0.15, 0.75, 0.6 * broad.y + 0.4 * fine.y + 0.2 * lip);
    vec3 mirror = share * (1.0 + 0.5 * fringes * sheen) + 0.065 * sheen * (1.0 + fringes) * (1.0 - share);

    float path = (here.x + 0.4 * waves.z) * (1.0 + 1.0 / refracted);
    vec3 own = mirror * mirrored(v_world, view, normal, 0.025, key) + 0.3 * scattered(path, key);
    own += 0.1 * waves.z * FILL;
    show(own, exp(-ABSORPTION * path) * 0.7 * (1.0 - share), max(cover, waves.z));
    passed.rgb *= 1.0 - damp * (1.0 - cover) * vec3(0.5, 1.0, 0.95);
}
