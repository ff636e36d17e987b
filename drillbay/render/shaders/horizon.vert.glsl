#version 450 core
// Each eye's whole picture, behind everything else.
#include "vertex_eye.glsl"

void main() {
    emit(vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 1.0, 1.0));
}
