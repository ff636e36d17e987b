#version 450 core
// A square that faces the eye, or for a beam a strip that turns about its own axis.
#include "vertex_eye.glsl"
#include "flare.glsl"

out vec2 v_place;  // in radii from the centre; for a beam, across it and along it
flat out int v_kind;
flat out float v_radius;
flat out float v_age;  // from 0 to 1

const float REACH = 2.2;  // radii

void main() {
    Flare flare = flares[gl_InstanceID / eye_count];
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    // Both eyes must see one and the same surface.
    vec3 view = normalize(0.5 * (eye_places[0] + eye_places[eye_count - 1]).xyz - flare.centre);
    v_kind = int(flare.kind);
    v_radius = flare.radius;
    v_age = flare.age / flare.seconds;
    vec3 up = v_kind == BEAM ? flare.direction : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(up, view) + vec3(1e-6, 0.0, 0.0)), world;
    if (v_kind == BEAM) {
        v_place = vec2(corner.x, 0.5 + 0.5 * corner.y);
        world = flare.centre + right * corner.x * flare.radius + flare.direction * v_place.y;
    } else {
        v_place = corner * REACH;
        world = flare.centre + (right * v_place.x + cross(view, right) * v_place.y) * flare.radius;
        // It comes nearer along each eye's own rays, so its place in the picture stays.
        world = mix(world, eye, min(flare.clearance / distance(eye, flare.centre), 0.7));
    }
    emit(view_projection * vec4(world, 1.0));
}
