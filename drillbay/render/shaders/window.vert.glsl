#version 450 core
// A rectangle of each eye's picture.
#include "vertex_eye.glsl"

uniform vec4 windows[2];  // pixels: left, bottom, right and top

void main() {
    vec4 window = windows[eye_side];
    vec2 pixel = mix(window.xy, window.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    emit(vec4(2.0 * pixel / eye_size - 1.0, 0.0, 1.0));
}
