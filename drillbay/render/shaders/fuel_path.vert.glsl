#version 450 core
// A rod for each leg of the path. The first number of its glow is the metres of path before it.
#include "instance.glsl"
#include "vertex_eye.glsl"

in vec4 glow;

centroid out vec3 v_normal;
out vec3 v_view;
out float v_run;

void main() {
    vec3 world, facing, local;
    place(world, facing, local);
    v_view = eye - world;
    v_normal = facing;
    v_run = glow.x + local.y;
    emit(view_projection * vec4(world, 1.0));
}
