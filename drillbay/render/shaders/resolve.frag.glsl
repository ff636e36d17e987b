#version 450 core
#include "srgb.glsl"

layout(binding = 0) uniform sampler2DMS scene;

in vec2 place;
out vec4 pixel;

void main() {
    ivec2 texel = ivec2(place * vec2(textureSize(scene)));
    int samples = textureSamples(scene);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < samples; index++) {
        sum += texelFetch(scene, texel, index).rgb;
    }
    pixel = encoded(sum / float(samples));
}
