#version 450 core
// Objects on the Moon, under a black sky.
#include "sunlight.glsl"
#include "surface.glsl"
#include "pixel_eye.glsl"
#include "tone.glsl"

uniform float lighting;
uniform float ground_level;

out vec4 pixel;

// The eye opens up in a shadow and a display cannot, so the ground's fill is raised this much.
const float ADAPTATION = 2.0;
// What reaches a face that sees no ground, off hills, the suit and the equipment round it.
const float STRAY = 0.075;
// The share of a rough metal that dust covers, without which it would vanish against a black sky.
const float DUST = 0.1;

// Irradiance over pi, from the half of the view that is ground. It is brightest away from the sun.
vec3 fill(vec3 normal) {
    float away = 1.0 - 0.3 * dot(normal.xz, light.xz);
    return SOIL * SUNLIGHT * light.y * ADAPTATION * (0.5 - 0.5 * normal.y) * away + STRAY;
}

// What a mirror ray meets, blurred over about `blur` radians.
vec3 reflected(vec3 ray, float blur) {
    float soft = 0.01 + blur;
    vec2 hit = v_world.xz + ray.xz * max(v_world.y - ground_level, 0.05) / max(-ray.y, 0.05);
    float patches = textureLod(grain_noise, vec3(hit * 0.11, 0.3), 0.0).r - 0.5;
    patches *= clamp(-3.0 * ray.y, 0.0, 1.0) / (1.0 + 12.0 * blur);
    return ground_glow(ray) * (1.0 + patches) * smoothstep(soft, -soft, ray.y - 0.03);
}

// Metal with a grain is foil, whose crumples each face their own way.
void crumple(float amount, float footprint, inout vec3 normal, inout float rough) {
    vec3 place = ASKEW * v_local;
    vec3 folds = textureLod(grain_noise, place * 0.4, 0.0).xyz - 0.5;
    vec3 creases = textureLod(grain_noise, ASKEW * place * 1.3 + folds * 0.06, 0.0).xyz - 0.5;
    float resolved = clamp(1.3 - footprint * 45.0, 0.0, 1.0);
    vec3 facets = clamp(creases * (1.0 + 14.0 * resolved * resolved), -0.5, 0.5) * resolved;
    normal = normalize(normal + amount * (0.9 * folds + 0.5 * facets));
    rough += amount * 0.2 * (1.0 - resolved);
}

void main() {
    vec3 normal = outer(normalize(v_normal));
    vec3 view = normalize(eye - v_world);
    vec3 albedo = v_albedo;
    float metal = v_finish.x, rough = v_finish.y, grain = v_finish.z;
    float footprint = length(fwidth(v_local));
    vec3 bend = fwidth(normal);

    float sun = clamp(12.0 * dot(normal, light), 0.0, 1.0);
    if (sun > 0.0) {
        sun *= sun_share(v_world, normal);
    }
    coat(v_world, albedo, metal, rough, normal);
    // A stone, which is as rough as can be, needs no help to be read, and is pitted.
    float stone = step(1.0, grain * rough) * (1.0 - metal);
    float foil = metal * smoothstep(0.15, 0.8, grain);
    mottle(grain * (1.0 - 0.8 * foil), footprint, albedo, rough, normal);
    if (foil + stone > 0.0) {
        crumple(foil + 0.6 * stone, footprint, normal, rough);
    }
    rough = clamp(rough, 0.06, 1.0);
    float alpha = lobe_width(rough, bend);

    float n_v = max(dot(normal, view), 1e-3), n_l = max(dot(normal, light), 0.0);
    vec3 halfway = normalize(view + light);
    float dusty = metal * clamp(3.0 * rough - 0.1, 0.15, 1.0);
    vec3 f0 = mix(vec3(0.04), albedo, metal), diffuse = albedo * (1.0 - metal + DUST * dusty);
    float gloss = lobe(max(dot(normal, halfway), 0.0), n_l, n_v, max(alpha, 0.04));
    vec3 color = (diffuse + schlick(f0, dot(view, halfway)) * gloss) * SUNLIGHT * n_l * sun;

    vec3 ray = normalize(mix(reflect(-view, normal), normal, alpha * alpha));
    vec3 share = mirrored_share(f0, rough, n_v);
    color += albedo * (1.0 - metal) * (1.0 - share) * fill(normal) * (1.0 - 0.55 * stone) * unoccluded();
    vec3 mirrored = reflected(ray, 1.6 * alpha + 2.0 * length(bend));
    color += share * (mirrored * mix(1.0, 1.4, metal) + STRAY * dusty);
    pixel = covering(displayed(color * lighting + shine(n_v), pixel_noise()));
}
