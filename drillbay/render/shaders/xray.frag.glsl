#version 450 core
// Skins as glass: clear where they face the eye, and bright where they turn away.
// Every layer has nearly one colour, so the order in which they blend hardly shows.

centroid in vec3 v_normal;
in vec3 v_view;
flat in vec4 v_tint;

out vec4 pixel;

const vec3 LAMP = vec3(-0.235, 0.902, 0.361);

void main() {
    vec3 view = normalize(v_view), normal = normalize(v_normal);
    normal = faceforward(normal, -view, normal);
    float rim = pow(clamp(1.0 - dot(normal, view), 0.0, 1.0), 2.5);
    float glint = pow(max(dot(normal, normalize(view + LAMP)), 0.0), 90.0);
    // The body is dark, which sets off the rims and the fuel against a pale room.
    vec3 color = mix(0.05 * v_tint.rgb, v_tint.rgb + 0.35 * rim, sqrt(rim)) + glint;
    float opacity = v_tint.a * (gl_FrontFacing ? 1.0 : 0.45) * (0.2 + 0.6 * rim + 0.25 * glint);
    pixel = vec4(color, min(opacity, 1.0));
}
