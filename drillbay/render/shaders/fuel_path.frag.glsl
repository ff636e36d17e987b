#version 450 core
// Bright slugs run along a red line, each with its sharp end forward.

uniform float shift;  // how far they have moved, in spacings
uniform float opacity;

centroid in vec3 v_normal;
in vec3 v_view;
in float v_run;

out vec4 pixel;

const float SPACING = 0.09;  // m
const vec3 FUEL = vec3(0.85, 0.035, 0.015), SLUG = vec3(1.0, 0.72, 0.16);

void main() {
    float facing = abs(dot(normalize(v_normal), normalize(v_view)));
    // The middle runs ahead of the sides, which makes an arrowhead.
    float along = fract((v_run - 0.012 * facing * facing) / SPACING - shift);
    float slug = along * along * along * (1.0 - smoothstep(0.95, 1.0, along));
    pixel = vec4(mix(FUEL, SLUG, slug) * mix(0.45, 1.15, facing), opacity);
}
