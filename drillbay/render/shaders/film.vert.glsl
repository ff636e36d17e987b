#version 450 core
// Level sheets over the wet part of the floor: the puddle, or one for each layer of its haze.
#include "vertex_eye.glsl"

uniform vec4 area;    // the lowest x and z, then the highest
uniform vec2 levels;  // the first sheet's y, and the rise to each next one

out vec3 v_world;
flat out float v_layer;

void main() {
    vec2 place = mix(area.xy, area.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    v_layer = float(gl_InstanceID / eye_count);
    v_world = vec3(place.x, levels.x + levels.y * v_layer, place.y);
    emit(view_projection * vec4(v_world, 1.0));
}
