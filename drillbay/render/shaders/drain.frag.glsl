#version 450 core
// A drop of red fuel with a glint. The colour is already multiplied by its opacity.

in vec2 v_place;
flat in float v_opacity;

out vec4 pixel;

void main() {
    float depth = 1.0 - dot(v_place, v_place);
    float glint = 1.0 - smoothstep(0.1, 0.35, distance(v_place, vec2(0.3, -0.3)));
    vec3 color = mix(vec3(0.85, 0.16, 0.15), vec3(0.5, 0.012, 0.02), max(depth, 0.0)) + 0.6 * glint;
    pixel = vec4(color, 1.0) * 0.9 * smoothstep(0.0, 0.4, depth) * v_opacity;
}
