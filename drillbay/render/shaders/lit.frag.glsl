#version 450 core
// Objects in the workshop, or with FACILITY in a facility.
#include "shadow.glsl"
#include "spot.glsl"
#include "surface.glsl"
#include "surroundings.glsl"
#include "pixel_eye.glsl"
#include "tone.glsl"

uniform float lighting;

out vec4 pixel;

const vec3 KEY = vec3(0.88, 0.83, 0.75);  // irradiance over pi

void main() {
    vec3 normal = outer(normalize(v_normal));
    vec3 view = normalize(eye - v_world);
    vec3 albedo = v_albedo;
    float metal = v_finish.x, rough = v_finish.y, grain = v_finish.z;
    float noise = pixel_noise();
    float footprint = length(fwidth(v_local));
    vec3 bend = fwidth(normal);

    vec2 shade = vec2(0.0, 1.0);
#ifdef FACILITY
    enter(v_world, normal);
    furthest_caster = room_towards(v_world, light);
#endif
    if (dot(normal, light) > 0.0) {
        shade = shadow(v_world, normal, noise);
    }
    Openness open = openness_at(v_world, normal);

    coat(v_world, albedo, metal, rough, normal);
    mottle(grain, footprint, albedo, rough, normal);
    rough = clamp(rough, 0.06, 1.0);
    float alpha = lobe_width(rough, bend);

    float n_v = max(dot(normal, view), 1e-3), n_l = max(dot(normal, light), 0.0);
    vec3 halfway = normalize(view + light);
    vec3 f0 = mix(vec3(0.04), albedo, metal), diffuse = albedo * (1.0 - metal);
    vec3 fresnel = schlick(f0, dot(view, halfway));
    // The key light is a luminaire and no point, which sets the least width of its highlight.
    float gloss = lobe(max(dot(normal, halfway), 0.0), n_l, n_v, max(alpha, 0.06));
    float open_here = clamp(1.06 * open_towards(open, normal), 0.0, 1.0);
    open_here *= open_here * open_here;
    // The key light stands for several lamps, so a nook loses some of it too.
    float key = n_l * shade.x * key_reach(v_world) * mix(0.6, 1.0, open_here);
    vec3 color = (diffuse + fresnel * gloss) * KEY * key;
    shade.y *= corner_shade(v_world, normal) * unoccluded();

    vec3 ray = normalize(mix(reflect(-view, normal), normal, alpha * alpha));
    vec3 share = mirrored_share(f0, rough, n_v);
    float open_ray = smoothstep(0.1, 0.95, open_towards(open, ray));
    color += diffuse * (1.0 - share) * ambient(normal) * mix(0.25, 1.0, open_here) * shade.y;
    color += share * reflected(v_world, ray, 1.6 * alpha + 2.0 * length(bend)) * mix(0.2, 1.0, open_ray) * shade.y;

#ifdef FACILITY
    color = outdoors ? hazed(color, distance(eye, v_world)) : color;
#endif
    color *= lighting;
    if (spot.w > 0.0) {
        // A part of it is fill, for a target that is upright or in a shadow.
        vec3 direct = (diffuse + fresnel * gloss) * n_l * shade.x;
        color += (0.7 * direct + 0.35 * (diffuse + share)) * SPOT * spot_reach(v_world, light);
    }
    pixel = covering(displayed(color + shine(n_v), noise));
}
