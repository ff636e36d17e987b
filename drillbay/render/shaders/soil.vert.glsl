#version 450 core
#include "instance.glsl"

in vec3 albedo;

uniform mat4 view_projection;

out vec3 v_world;
centroid out vec3 v_normal;
out vec3 v_albedo;

void main() {
    vec3 local;
    place(v_world, v_normal, local);
    v_albedo = albedo;
    gl_Position = view_projection * vec4(v_world, 1.0);
}
