#version 450 core
// A particle as a Gaussian of its own volume, on a quad that faces the eye.
#include "vertex_eye.glsl"

layout(std430, binding = 0) readonly buffer Particles { float columns[]; };
uniform int count;
uniform float behind;     // s by which the frame is before the last tick
uniform float clock;      // the part of a second that the frame's time has past the whole
uniform float necking;    // the share of `breaks` at which a jet starts to neck
uniform float drop_rate;  // 1/s

out vec2 v_place;  // in standard deviations
flat out vec3 v_along;
flat out vec3 v_across;
flat out vec4 v_body;  // the field at the middle, mm of diameter, distance, opacity

const float PI = 3.14159265;
const float REACH = 2.8;     // standard deviations
const float SOFTNESS = 0.6;  // a standard deviation over the radius
const float THINNEST = 0.8;  // pixels of radius
const vec2 CORNERS[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

float column(int index) {
    return columns[index * count + gl_VertexID / 6];
}

float ball_radius(float volume) {
    return pow(volume * 0.75 / PI, 1.0 / 3.0);
}

// From -1 to 1, by when a part of the jet left. No real jet is as even as the simulated one.
vec3 unevenness(float left) {
    float turn = 2.0 * PI * left;
    return 0.6 * sin(turn * vec3(17.0, 23.0, 61.0)) + 0.4 * sin(turn * vec3(43.0, 37.0, 97.0));
}

void main() {
    vec3 velocity = vec3(column(3), column(4), column(5));
    float age = column(6) - behind, flow = column(7), lead = column(8), breaks = column(9);
    float volume = column(10), speed = max(length(velocity), 1e-6);
    if (volume <= 0.0 || age < -1e-6) {
        emit(vec4(0.0, 2.0, 2.0, 1.0));
        return;
    }
    float radius = ball_radius(volume), roundness = 1.0, back = behind;
    float drawn_out = min(0.4 * speed, 1.1);
    float span = radius * drawn_out;
    vec3 centre = vec3(column(0), column(1), column(2));
    if (flow > 0.0) {
        // Each group swells in its middle and thins at its ends, then parts and draws together.
        float progress = ((age - lead) / max(breaks, 1e-6) - necking) / (1.0 - necking);
        float swelling = 0.9 * smoothstep(0.0, 0.6, progress), turn = 2.0 * PI * lead * drop_rate;
        roundness = smoothstep(0.45, 1.0, progress);
        back += lead - (lead - swelling * sin(turn) / (2.0 * PI * drop_rate)) * (1.0 - roundness);
        float stretch = max((1.0 - swelling * cos(turn)) * (1.0 - roundness), 1e-4);
        float stream = sqrt(flow / (PI * speed)), drop = ball_radius(flow / drop_rate);
        radius = min(stream * inversesqrt(stretch), mix(max(drop, stream), drop, roundness));
        span = max(speed * volume / flow * stretch, roundness * radius * drawn_out);
        vec3 uneven = unevenness(clock - age + back - behind) * min(age / max(breaks, 1e-6), 1.5);
        centre.xz += uneven.xy * length(uneven.xy) * drop * 0.6;
        float bulge = 1.0 + 0.2 * uneven.z * (1.0 - 0.5 * roundness);
        radius *= bulge;
        volume *= bulge * bulge * mix(1.0, bulge, roundness);
    }
    centre -= velocity * back;
    float away = max(distance(eye, centre), 1e-4);
    vec3 view = (eye - centre) / away;
    vec3 heading = (velocity - view * dot(velocity, view)) / speed;
    vec3 along = length(heading) > 1e-3 ? normalize(heading) : normalize(cross(view, view.yzx + vec3(0.3, 0.0, 0.0)));
    vec3 across = cross(view, along);

    float drawn = max(radius, THINNEST * pixel_angle * away);
    float narrow = SOFTNESS * drawn, wide = length(vec2(narrow, 0.7 * span * length(heading)));
    // Widening a stream spreads it one way, and a drop two.
    float spread = pow(drawn / radius, 1.0 + roundness);
    float field = volume / radius / (4.0 * PI * narrow * wide) * spread;
    v_body = vec4(field, 2e3 * radius, away, pow(spread, -0.45));
    v_across = across * SOFTNESS;
    v_along = along * SOFTNESS * narrow / wide;
    v_place = CORNERS[gl_VertexID % 6] * REACH;
    vec3 corner = centre + view * min(radius, 5e-4) + along * wide * v_place.x + across * narrow * v_place.y;
    emit(view_projection * vec4(corner, 1.0));
}
