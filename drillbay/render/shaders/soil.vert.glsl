#version 450 core
#include "instance.glsl"
#include "vertex_eye.glsl"

in vec3 albedo;
in vec3 finish;

out vec3 v_world;
centroid out vec3 v_normal;
out vec3 v_albedo;
flat out float v_cratered;

void main() {
    vec3 local;
    place(v_world, v_normal, local);
    v_albedo = albedo;
    // A bed has less grain than the ground, and no craters to be mistaken for digging.
    v_cratered = step(1.0, finish.z);
    emit(view_projection * vec4(v_world, 1.0));
}
