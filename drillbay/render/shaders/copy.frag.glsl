#version 450 core
#include "srgb.glsl"

layout(binding = 0) uniform sampler2D scene;

in vec2 place;
out vec4 pixel;

void main() {
    pixel = encoded(texelFetch(scene, ivec2(place * vec2(textureSize(scene, 0))), 0).rgb);
}
