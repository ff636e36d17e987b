#version 450 core
#include "instance.glsl"

in vec4 tint;

uniform mat4 view_projection;
uniform vec3 eye;
// Radians by which the mesh swells as the eye sees it. Its back faces then make an outline.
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
    // Swelling only across the view keeps the outline of a flat part out of the bench.
    vec3 outward = facing - view * dot(facing, view);
    outward /= max(length(outward), 0.3);
    world += (outward + view * 0.4) * swell * min(length(v_view), 3.0);
    gl_Position = view_projection * vec4(world, 1.0);
}
