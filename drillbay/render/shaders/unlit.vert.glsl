#version 450 core
#include "instance.glsl"

in vec4 tint;

uniform mat4 view_projection;
uniform vec3 eye;
// Radians by which the mesh swells as the eye sees it. That makes an outline.
uniform float swell;

centroid out vec3 v_normal;
out vec3 v_view;
flat out vec4 v_tint;
invariant gl_Position;

void main() {
    vec3 world, facing, local;
    place(world, facing, local);
    v_view = eye - world;
    v_normal = facing;
    v_tint = tint;
    vec3 view = normalize(v_view);
    vec3 outward = facing - view * dot(facing, view);
    outward /= max(length(outward), 0.3);
    // It also comes nearer, or the bench would hide the outline of a flat part that lies on it.
    world += (outward + view * 2.5) * swell * min(length(v_view), 3.0);
    gl_Position = view_projection * vec4(world, 1.0);
}
