#version 450 core

// From 0 to 1: how clear a face is where it looks straight at the eye, as a bubble is.
uniform float hollow;

centroid in vec3 v_normal;
in vec3 v_view;
flat in vec4 v_tint;

out vec4 pixel;

void main() {
    float facing = abs(dot(normalize(v_normal), normalize(v_view)));
    pixel = vec4(v_tint.rgb, v_tint.a * (1.0 - hollow * facing));
}
