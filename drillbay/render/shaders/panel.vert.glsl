#version 450 core
// One instance is one element of a face. ui/panel.py gives the layout of both.
#include "vertex_eye.glsl"

uniform vec3 viewer;
uniform sampler2D placements;
// The first panel that is drawn, and the one after the last.
uniform ivec2 drawn;

in vec4 box;
in vec4 color;
in vec4 details;
in vec2 kind_turn;
in float owner;

out vec2 point;
flat out vec2 half_size;
flat out vec4 paint;
flat out vec4 detail;
flat out int kind;

const int GLYPH = 3;
const int FIXED = 0, VIEWER = 1;
const float ARMS_LENGTH = 0.7;
const float LARGEST_GROWTH = 3.0;
// Radians of room round a shape, for its smoothed edge: two pixels or so.
const float FRINGE = 0.004;

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
    int panel = int(owner);
    vec4 parent_hidden = texelFetch(placements, ivec2(3, panel), 0);
    if (panel < drawn.x || panel >= drawn.y || parent_hidden.w != 0.0) {
        emit(vec4(0.0, 0.0, 2.0, 1.0));
        return;
    }
    vec4 position_scale = texelFetch(placements, ivec2(0, panel), 0);
    vec4 orientation = texelFetch(placements, ivec2(1, panel), 0);
    vec3 lead_brightness_facing = texelFetch(placements, ivec2(2, panel), 0).xyz;
    vec3 parent_position = parent_hidden.xyz;
    vec4 parent = texelFetch(placements, ivec2(4, panel), 0);

    float scale = position_scale.w;
    vec3 origin, right, up;
    int facing = abs(int(lead_brightness_facing.z));
    if (facing != FIXED) {
        origin = parent_position + position_scale.xyz;
        vec3 back = viewer - origin;
        mat4 rows = transpose(view_projection);
        right = normalize(facing == VIEWER ? vec3(back.z + 1e-6, 0.0, -back.x) : rows[0].xyz);
        up = normalize(facing == VIEWER ? cross(back, right) : rows[1].xyz);
        if (lead_brightness_facing.z > 0.0) {
            scale *= clamp(length(back) / ARMS_LENGTH, 1.0, LARGEST_GROWTH);
        }
    } else {
        origin = parent_position + rotate(parent, position_scale.xyz);
        right = rotate(parent, rotate(orientation, vec3(1.0, 0.0, 0.0)));
        up = rotate(parent, rotate(orientation, vec3(0.0, 1.0, 0.0)));
    }

    kind = int(kind_turn.x);
    half_size = box.zw;
    detail = details;
    paint = vec4(color.rgb * lead_brightness_facing.y, color.a);

    // A glyph's box already holds the margin of its distance field.
    float fringe = kind == GLYPH ? 0.0 : FRINGE * distance(viewer, origin) / scale;
    point = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (half_size + fringe);
    float c = cos(kind_turn.y), s = sin(kind_turn.y);
    vec2 on_face = box.xy + mat2(c, s, -s, c) * point;
    vec3 world = origin + (right * on_face.x + up * on_face.y) * scale;
    emit(projected(world));

    // It is drawn where it is, at the depth of a point `lead` nearer to the viewer.
    float nearer = min(lead_brightness_facing.x / distance(viewer, world), 0.99);
    vec4 led = projected(mix(world, viewer, nearer));
    if (nearer == 0.99) {
        gl_Position.z = -0.9999 * gl_Position.w;
    } else if (led.w > 0.0 && gl_Position.w > 0.0) {
        gl_Position.z = max(led.z / led.w, -0.9999) * gl_Position.w;
    }
}
