#version 450 core
#include "liquid.glsl"
#include "ripples.glsl"
#include "film.glsl"

const float EDGE = 0.22;                             // of a full cell
const float UNEVENNESS = 0.022;                      // m
// The closed-form room's walls are brighter than the drawn ones, which a grazing view would show.
const float GLARE = 0.22;
const vec3 WAVELENGTHS = vec3(640.0, 540.0, 450.0);  // nm

void main() {
    // A floor is not even, and so nor is the edge of what lies on it.
    vec2 uneven = drift(vec3(v_world.xz, 0.0), 0.09).xy + 0.35 * drift(vec3(v_world.zx, 1.0), 0.035).xy;
    vec2 place = v_world.xz + UNEVENNESS * (uneven - 0.675), here = film_at(place, 0);
    float footprint = length(fwidth(v_world.xz)) * 0.7, soft = max(fwidth(here.y), 0.01);
    float cover = smoothstep(EDGE - soft, EDGE + soft, here.y);
    vec3 waves = ripples(v_world.xz, -1.0, footprint);
    // What is too thin to be a puddle still darkens the floor.
    float damp = 0.3 * smoothstep(0.0, EDGE, here.y);
    if (cover + damp + waves.z < 0.004) {
        discard;
    }
    float nudge = 0.3 * grid.z / float(textureSize(film, 0).x);
    vec2 inwards = vec2(film_at(place + vec2(nudge, 0.0), 0).y, film_at(place + vec2(0.0, nudge), 0).y) - here.y;
    float lip = smoothstep(EDGE + 0.5, EDGE, here.y);
    vec4 broad = drift(vec3(place, 0.004 * time), 0.11);
    vec4 fine = drift(vec3(mat2(0.8, 0.6, -0.6, 0.8) * place + 0.1 * broad.zw, 0.003 * time), 0.045);
    vec2 slope = 1.5 * inwards * lip * smoothstep(0.3, 0.05, soft) + 0.55 * waves.xy + 0.008 * (fine.zw - 0.5);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y)), view = normalize(eye - v_world);
    float n_v = abs(dot(normal, view)), share = min(fresnel(n_v), GLARE), key = key_share(v_world);
    float refracted = sqrt(1.0 - (1.0 - n_v * n_v) / (INDEX * INDEX));

    // Two-beam interference in a skin of a few hundred nanometres, which thins towards the edge.
    float skin = 60.0 + 480.0 * broad.x + 150.0 * fine.x + 420.0 * film_at(place, 2).y;
    vec3 fringes = -cos(12.566371 * INDEX * skin * refracted / WAVELENGTHS);
    float sheen = smoothstep(0.15, 0.75, 0.6 * broad.y + 0.4 * fine.y + 0.2 * lip);
    // White light washes out the fringes of a thicker skin.
    fringes *= sheen * exp(-skin / 1400.0);

    float path = (here.x + 0.4 * waves.z) * (1.0 + 1.0 / refracted);
    vec3 own = 1.2 * share * (1.0 + 0.45 * fringes) * mirrored(v_world, view, normal, 0.007 + lip * min(2.0 * soft + 0.08, 0.4), 0.4 * key);
    own += 0.13 * FILL * max(fringes + 0.12 * sheen, 0.0) + 0.3 * scattered(path, key);
    own += waves.z * CROWN * FILL;
    show(own, exp(-ABSORPTION * (path + 0.4)) * 0.7 * (1.0 - share), max(cover, waves.z));
    passed.rgb *= 1.0 - damp * (1.0 - cover) * vec3(0.5, 1.0, 0.95);
}
