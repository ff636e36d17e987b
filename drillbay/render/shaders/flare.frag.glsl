#version 450 core
// Rings, beams and flashes. The colour is already multiplied by its opacity.
#include "flare.glsl"

uniform float opacity;
uniform float beat;  // the share of a pulse that has passed

in vec2 v_place;
flat in int v_kind;
flat in float v_radius;
flat in float v_age;

out vec4 pixel;

const vec3 ATTENTION = vec3(0.02, 0.75, 1.0), GOOD = vec3(0.033, 0.89, 0.147);
const vec3 SPARK = vec3(1.0, 0.62, 0.05), MIST = vec3(0.9, 0.3, 0.28);
const float TURN = 6.2831853;

vec4 over(vec4 under, vec3 color, float cover) {
    return mix(under, vec4(color, 1.0), clamp(cover, 0.0, 1.0));
}

// It is never thinner than a pixel, which covers `grain`.
float line(float away, float width, float grain) {
    return 1.0 - smoothstep(max(width - grain, 0.0), width + grain, abs(away));
}

vec4 ring(float radius, float grain) {
    float width = max(0.0012 / v_radius, 1.2 * grain), wave = radius - 1.0 - 0.55 * beat;
    vec4 shown = over(vec4(0.0), vec3(0.0), 0.3 * line(radius - 1.0, width + 1.5 * grain, grain));
    shown = over(shown, ATTENTION, 0.95 * line(radius - 1.0, width, grain));
    return over(shown, ATTENTION, 0.8 * (1.0 - beat) * (1.0 - beat) * line(wave, width, 2.0 * grain));
}

vec4 beam() {
    float across = v_place.x / mix(1.0, 0.25, v_place.y), up = v_place.y;
    float thickness = pow(max(1.0 - across * across, 0.0), 1.5);
    // A wide beam is fainter, or it would veil the work.
    float cover = 0.02 / v_radius * thickness * smoothstep(0.0, 0.15, up) * (1.0 - up) * (1.0 - up);
    return vec4(0.75, 0.95, 1.0, 0.55) * cover;
}

// A glow, a ring that spreads from it, and `count` sparks that outrun the ring.
vec4 flash(float radius, float grain, vec3 color, float count, float spark_length) {
    float left = 1.0 - v_age, spread = 1.0 - left * left * left;
    vec4 shown = over(vec4(0.0), color, 0.75 * left * left * exp(-1.6 * radius * radius));
    shown = over(shown, color, 1.4 * left * line(radius - 0.5 - spread, 0.07 * left, grain));
    float aside = (fract(atan(v_place.y, v_place.x) / TURN * count) - 0.5) * TURN / count * radius;
    float along = (radius - 0.65 - 1.15 * spread) / spark_length;
    float taper = max(1.0 - along * along, 0.0);
    float spark = line(aside, 0.055 * taper * left, grain) * min(4.0 * taper, 1.0);
    return over(shown, mix(color, vec3(1.0), 0.25), 1.6 * left * spark);
}

void main() {
    float radius = length(v_place), grain = fwidth(radius);
    if (v_kind == RING) {
        pixel = ring(radius, grain);
    } else if (v_kind == BEAM) {
        pixel = beam() * step(1.0, opacity);
    } else if (v_kind == PASSED) {
        pixel = flash(radius, grain, GOOD, 10.0, 0.14);
    } else if (v_kind == CLICK) {
        pixel = flash(radius, grain, SPARK, 8.0, 0.38);
        pixel = over(pixel, vec3(1.0), (1.0 - 3.0 * v_age) * exp(-3.0 * radius * radius));
    } else {
        float cover = 0.4 * sin(0.5 * TURN * sqrt(v_age)) * exp(-radius * radius / (0.15 + v_age));
        pixel = over(vec4(0.0), MIST, cover);
    }
    pixel *= opacity;
}
