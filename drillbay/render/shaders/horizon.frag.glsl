#version 450 core
// The sky with thin cloud, and level ground that fades into it.
#include "daylight.glsl"
#include "tone.glsl"
#include "unproject.glsl"

layout(binding = 3) uniform sampler3D grain_noise;
uniform float lighting;

out vec4 pixel;

float patches(vec2 place) {
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    float sum = 0.0, share = 0.5;
    for (int octave = 0; octave < 4; octave++) {
        sum += share * (textureLod(grain_noise, vec3(place, 0.23 * octave), 0.0).x - 0.5);
        place = TURN * place * 2.3;
        share *= 0.55;
    }
    return sum;
}

void main() {
    vec3 ray = normalize(from_eye(0.5));
    vec3 color = sky(ray.y);
    if (ray.y > 0.0) {
        float cloud = smoothstep(0.0, 0.3, patches(0.06 * ray.xz / (ray.y + 0.15)));
        color = mix(color, vec3(0.95), 0.8 * cloud * smoothstep(0.0, 0.2, ray.y));
    } else {
        float reach = max(eye.y, 0.1) / max(-ray.y, 1e-5);
        float mottling = patches(0.02 * (eye.xz + ray.xz * reach)) / (1.0 + 0.03 * reach);
        color = hazed(LAND * (1.0 + 0.8 * mottling), reach);
    }
    pixel = displayed(color * lighting, pixel_noise());
}
