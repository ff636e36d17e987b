// Metal-rough shading, as glTF has it: a GGX lobe over a Lambertian base.
#include "coating.glsl"

layout(binding = 3) uniform sampler3D grain_noise;

#ifdef FACILITY
centroid in vec3 v_from_eye;
#define v_world (eye + v_from_eye)
#else
centroid in vec3 v_world;
#endif
centroid in vec3 v_normal;
in vec3 v_local;
#ifdef COATED
centroid in vec3 v_albedo;
#else
flat in vec3 v_albedo;
#endif
flat in vec3 v_finish;
flat in vec3 v_emission;
flat in vec4 v_glow;

// Turns the noise's lattice away from the axes that boxes are built along.
const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);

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

// `footprint` is the metres that a pixel covers.
void mottle(float grain, float footprint, inout vec3 albedo, inout float rough, inout vec3 normal) {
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
}

// A normal that turns by `bend` within a pixel widens the lobe, so small edges do not sparkle.
float lobe_width(float rough, vec3 bend) {
    return min(sqrt(rough * rough * rough * rough + min(0.25 * dot(bend, bend), 0.1)), 1.0);
}

vec3 schlick(vec3 f0, float v_h) {
    float grazing = clamp(1.0 - v_h, 0.0, 1.0);
    return f0 + (1.0 - f0) * grazing * grazing * grazing * grazing * grazing;
}

// What a surface gives off by itself, a highlight's glow included.
vec3 shine(float n_v) {
    float rim = 1.0 - n_v;
    return v_emission * emitting() + v_glow.rgb * mix(rim * rim * rim, 1.0, v_glow.a);
}
