// Red-dyed fuel, in either setting. It is blended as: added + passed x what is behind.
#include "pixel_eye.glsl"
#include "tone.glsl"
#ifdef MOON
#include "sunlight.glsl"
#else
#include "shadow.glsl"
#include "surroundings.glsl"
#endif

uniform float lighting;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

const vec3 ABSORPTION = vec3(0.035, 1.7, 1.5);  // for each mm of path
const vec3 BODY = vec3(0.3, 0.004, 0.012);       // the albedo of a depth that nothing gets through
const float INDEX = 1.44;                        // of refraction, for kerosene

#ifdef MOON
const vec3 KEY = SUNLIGHT;
const vec3 FILL = vec3(0.2);

float key_share(vec3 world) {
    return sun_share(world, light);
}

vec3 seen_along(vec3 world, vec3 ray, float blur) {
    return ground_glow(ray) * smoothstep(0.01 + blur, -0.01 - blur, ray.y);
}
#else
const vec3 KEY = vec3(0.88, 0.83, 0.75);
const vec3 FILL = WALLS;

float key_share(vec3 world) {
    return shadow(world, light, 0.5).x;
}

vec3 seen_along(vec3 world, vec3 ray, float blur) {
    return reflected(world, ray, blur);
}
#endif

// Schlick's approximation.
float fresnel(float n_v) {
    return 0.04 + 0.96 * pow(clamp(1.0 - n_v, 0.0, 1.0), 5.0);
}

// What a perfect mirror would show: the surroundings, and the key light as a soft disc.
vec3 mirrored(vec3 world, vec3 view, vec3 normal, float blur, float key) {
    vec3 ray = reflect(-view, normal);
    float spread = 0.012 + blur * blur;
    float disc = exp((dot(ray, light) - 1.0) / spread) * 0.9 / spread;
    return seen_along(world, ray, blur) + KEY * key * disc;
}

// What the dye sends back from a path of `mm`, by which it shows against the dark too.
vec3 scattered(float mm, float key) {
    return BODY * (1.0 - exp(-0.6 * mm)) * mix(1.0, 0.65, min(mm / 40.0, 1.0)) * (FILL + 0.5 * KEY * key);
}

void show(vec3 own, vec3 through, float cover) {
    added = vec4(cover * tone_mapped(own * lighting), 0.0);
    passed = vec4(mix(vec3(1.0), through, cover), 1.0);
}
