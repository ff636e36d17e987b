#version 450 core
// The drops of a drain's burst, each a streak along its own fall. A function of the time alone.
#include "vertex_eye.glsl"
#include "flare.glsl"

uniform int number;  // of the flare
uniform int drops;

out vec2 v_place;
flat out float v_opacity;

const vec3 GRAVITY = vec3(0.0, -9.81, 0.0);
const float FLIGHT = 0.5;  // s

void main() {
    Flare flare = flares[number];
    float drop = float(gl_InstanceID / eye_count), order = drop / float(drops);
    // The R4 sequence spreads them evenly.
    vec4 chance = fract(drop * vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973)) - 0.5;
    // The jet weakens, and its drops come further apart.
    float age = flare.age - (flare.seconds - FLIGHT) * order * sqrt(order);
    float force = 1.0 - 0.8 * order;
    vec3 launch = force * (1.1 * flare.direction + 5.0 * chance.xyz * chance.w * chance.w);
    vec3 middle = flare.centre + (launch + 0.5 * GRAVITY * age) * age;
    vec3 velocity = launch + GRAVITY * age, view = eye - middle;
    float size = 0.0038 - 0.005 * abs(chance.w);
    float drawn = max(size, pixel_angle * length(view));
    v_place = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    v_opacity = step(0.0, age) * (1.0 - smoothstep(0.7 * FLIGHT, FLIGHT, age)) * size / drawn;
    vec3 right = normalize(cross(velocity, view) + vec3(1e-9, 0.0, 0.0)) * drawn;
    vec3 ahead = normalize(velocity + vec3(0.0, -1e-6, 0.0)) * drawn + 0.004 * velocity;
    emit(view_projection * vec4(middle + right * v_place.x + ahead * v_place.y, 1.0));
}
