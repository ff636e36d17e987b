#version 450 core
// The liquid's surface in a tray, as a grid that is kept inside the hollow.
#include "vertex_eye.glsl"

in vec3 axis_x;
in vec3 axis_y;
in vec3 axis_z;
in vec3 origin;  // the middle of the hollow's bottom
in vec3 size;
in vec3 plane;  // the height at the middle, and the rise along x and z
in float row;
in float disc;  // 1 where the hollow is round

out vec3 v_world;
out vec2 v_place;
flat out mat3 v_turn;
flat out vec4 v_size;  // then the row
flat out vec3 v_plane;
flat out float v_disc;

const int SIDE = 12;
const float LIFT = 3e-4;  // m, to be clear of the bottom in the depth buffer
const ivec2 CORNERS[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

void main() {
    mat3 turn = mat3(axis_x, axis_y, axis_z);
    int square = gl_VertexID / 6;
    vec2 share = vec2(ivec2(square % SIDE, square / SIDE) + CORNERS[gl_VertexID % 6]) / float(SIDE);
    v_place = (share - 0.5) * size.xz;
    float height = min(max(plane.x + dot(plane.yz, v_place), LIFT), size.y);
    v_world = origin + turn * vec3(v_place.x, height, v_place.y);
    v_turn = turn;
    v_size = vec4(size, row);
    v_plane = plane;
    v_disc = disc;
    emit(view_projection * vec4(v_world, 1.0));
}
