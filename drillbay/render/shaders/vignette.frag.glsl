#version 450 core
// Darkens by the angle from where the head faces. Both eyes then dim the same directions, although
// each sees further outwards than inwards, so the edge fuses and lies at infinity.
#include "unproject.glsl"

uniform vec3 ahead;
uniform vec2 edge;  // rad: where the darkening begins, and where it is whole
uniform vec2 darkness;  // beyond the edge, and everywhere

out vec4 color;

void main() {
    float angle = acos(clamp(dot(normalize(from_eye(0.5)), ahead), -1.0, 1.0));
    float seen = (1.0 - darkness.x * smoothstep(edge.x, edge.y, angle)) * (1.0 - darkness.y);
    // The picture is blended as light, and `seen` is a share of its apparent brightness.
    color = vec4(0.0, 0.0, 0.0, 1.0 - pow(seen, 2.2));
}
