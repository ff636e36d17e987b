#version 450 core
// A quad over a ball, within which solids are wet.
#include "vertex_eye.glsl"

in vec4 ball;
in vec4 band;  // the normal of the plane that a streak runs in, or zero, then its half width
in float depth;

flat out vec4 v_ball;
flat out vec4 v_band;
flat out float v_depth;

void main() {
    vec3 view = normalize(eye - ball.xyz);
    vec3 right = normalize(cross(view, abs(view.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * 1.5 * ball.w;
    v_ball = ball;
    v_band = band;
    v_depth = depth;
    emit(view_projection * vec4(ball.xyz + right * corner.x + cross(view, right) * corner.y, 1.0));
}
