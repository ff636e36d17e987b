#version 450 core
// Metal-rough shading, as glTF has it: a GGX lobe over a Lambertian base.
#include "shadow.glsl"
#include "surroundings.glsl"

layout(binding = 3) uniform sampler3D grain_noise;
uniform vec3 eye;
uniform float lighting;

centroid in vec3 v_world;
centroid in vec3 v_normal;
in vec3 v_local;
flat in vec3 v_albedo;
flat in vec3 v_finish;
flat in vec3 v_emission;
flat in vec4 v_glow;

out vec4 pixel;

const vec3 KEY = vec3(0.88, 0.83, 0.75);  // irradiance over pi
// Turns the noise's lattice away from the axes that boxes are built along.
const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);

// A toe, a straight middle that keeps safety colours true, and a shoulder that rolls off to white.
vec3 tone_mapped(vec3 color) {
    const float SHOULDER = 0.6;
    float peak = max(color.r, max(color.g, color.b));
    float over = max(peak - SHOULDER, 0.0);
    float mapped = peak - over + (1.0 - SHOULDER) * over / (over + 1.0 - SHOULDER);
    float whiteness = 1.0 - 1.0 / (1.0 + 0.18 * (peak - mapped));
    color = mix(color * mapped / max(peak, 1e-6), vec3(mapped), whiteness);
    // The toe takes out the veil that every surface's sheen lays over its colour. 0.5 stays 0.5.
    return color * (color + 0.025) / (color + 0.06) * (0.56 / 0.525);
}

// The GGX lobe times pi, with the height-correlated Smith term in its linear form.
float lobe(float n_h, float n_l, float n_v, float alpha) {
    float spread = alpha / (1.0 + n_h * n_h * (alpha * alpha - 1.0));
    return spread * spread * 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
}

// How much of the surroundings a surface mirrors: Karis's fit to the split-sum table.
vec3 mirrored_share(vec3 f0, float rough, float n_v) {
    vec4 r = rough * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * n_v)) * r.x + r.y) + r.zw;
    return max(f0 * fit.x + fit.y, 0.0);
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 view = normalize(eye - v_world);
    vec3 albedo = v_albedo;
    float metal = v_finish.x, rough = v_finish.y, grain = v_finish.z;
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    float footprint = length(fwidth(v_local));
    vec3 bend = fwidth(normal);

    vec2 shade = vec2(0.0, 1.0);
    if (dot(normal, light) > 0.0) {
        shade = shadow(v_world, normal, noise);
    }
    Openness open = openness_at(v_world, normal);

    if (grain > 0.0) {
        vec3 place = ASKEW * v_local;
        vec4 broad = textureLod(grain_noise, place * 0.17, 0.0) - 0.5;
        // Detail fades before it is smaller than a pixel, where it would shimmer.
        vec4 middle = textureLod(grain_noise, ASKEW * place * 1.1 + broad.yzw * 0.05, 0.0) - 0.5;
        middle *= clamp(1.5 - footprint * 30.0, 0.0, 1.0);
        vec4 fine = textureLod(grain_noise, place * 13.0, 0.0) - 0.5;
        fine *= clamp(1.5 - footprint * 300.0, 0.0, 1.0);
        albedo *= 1.0 + grain * (0.42 * broad.x + 0.3 * middle.x + 0.28 * fine.x);
        rough += grain * (0.25 * broad.y + 0.2 * middle.y);
        normal = normalize(normal + grain * 0.2 * fine.yzw);
    }
    rough = clamp(rough, 0.06, 1.0);
    // A normal that turns within a pixel widens the lobe, so that small edges do not sparkle.
    float alpha = min(sqrt(rough * rough * rough * rough + min(0.25 * dot(bend, bend), 0.1)), 1.0);

    float n_v = max(dot(normal, view), 1e-3), n_l = max(dot(normal, light), 0.0);
    vec3 halfway = normalize(view + light);
    vec3 f0 = mix(vec3(0.04), albedo, metal), diffuse = albedo * (1.0 - metal);
    float grazing = clamp(1.0 - dot(view, halfway), 0.0, 1.0);
    vec3 fresnel = f0 + (1.0 - f0) * grazing * grazing * grazing * grazing * grazing;
    // The key light is a luminaire and no point, which sets the least width of its highlight.
    float gloss = lobe(max(dot(normal, halfway), 0.0), n_l, n_v, max(alpha, 0.06));
    float open_here = clamp(1.06 * open_towards(open, normal), 0.0, 1.0);
    open_here *= open_here * open_here;
    // The key light stands for several lamps, so a nook loses some of it too.
    float key = n_l * shade.x * key_reach(v_world) * mix(0.6, 1.0, open_here);
    vec3 color = (diffuse + fresnel * gloss) * KEY * key;
    shade.y *= corner_shade(v_world, normal);

    vec3 ray = normalize(mix(reflect(-view, normal), normal, alpha * alpha));
    vec3 share = mirrored_share(f0, rough, n_v);
    float open_ray = smoothstep(0.1, 0.95, open_towards(open, ray));
    color += diffuse * (1.0 - share) * ambient(normal) * mix(0.25, 1.0, open_here) * shade.y;
    color += share * reflected(v_world, ray, 1.6 * alpha + 2.0 * length(bend)) * mix(0.2, 1.0, open_ray) * shade.y;

    float rim = 1.0 - n_v;
    color = color * lighting + v_emission + v_glow.rgb * mix(rim * rim * rim, 1.0, v_glow.a);
    color = tone_mapped(color);
    // Half a step of eight-bit sRGB, against bands on the walls.
    pixel = vec4(color + (noise - 0.5) * 0.007 * sqrt(color), 1.0);
}
