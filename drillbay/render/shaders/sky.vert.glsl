#version 450 core
// Two squares at infinity: one for the sun and its glare, and one for the Earth.
#include "vertex_eye.glsl"

uniform vec3 light;

out vec2 v_place;
flat out int v_body;
flat out vec3 v_light;

const vec3 EARTH = normalize(vec3(-0.46, 0.2, -0.86));
const vec2 HALF_SIZES = vec2(0.16, 0.0175);  // rad
const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    v_body = gl_VertexID / 6;
    vec3 centre = v_body == 0 ? light : EARTH;
    vec3 right = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
    mat3 frame = mat3(right, cross(right, centre), -centre);
    v_place = CORNERS[gl_VertexID % 6] * HALF_SIZES[v_body];
    v_light = light * frame;
    emit((view_projection * vec4(frame * vec3(v_place, -1.0), 0.0)).xyww);
    gl_Position.z *= 0.9999999;
}
