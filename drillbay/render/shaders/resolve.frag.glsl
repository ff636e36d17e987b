#version 450 core
// Averages the samples as light, and gives each eye's half of the picture to its own attachment.
#include "eyes.glsl"
#include "srgb.glsl"

#ifdef MULTISAMPLED
layout(binding = 0) uniform sampler2DMS scene;
#define SAMPLES textureSamples(scene)
#else
layout(binding = 0) uniform sampler2D scene;
#define SAMPLES 1
#endif

in vec2 place;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

vec4 resolved(ivec2 texel) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < SAMPLES; index++) {
        sum += texelFetch(scene, texel, index).rgb;
    }
    return encoded(sum / float(SAMPLES));
}

void main() {
    ivec2 texel = ivec2(place * eye_size);
    first = resolved(texel);
    second = vec4(0.0);
    if (eye_count > 1) {
        second = resolved(texel + ivec2(eye_size.x, 0));
    }
}
