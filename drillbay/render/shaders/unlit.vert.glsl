#version 450 core
invariant gl_Position;
#include "instance.glsl"
#include "vertex_eye.glsl"

in vec4 tint;

// Radians by which the mesh swells as the eye sees it. That makes an outline.
uniform float swell;

centroid out vec3 v_normal;
out vec3 v_view;
flat out vec4 v_tint;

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
    emit(projected(world));
}
