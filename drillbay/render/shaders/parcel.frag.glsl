#version 450 core
#include "field.glsl"

in vec2 v_place;
flat in vec3 v_along;
flat in vec3 v_across;
flat in vec4 v_body;

const float TAIL = 0.02;  // the Gaussian at the quad's edge

void main() {
    float field = v_body.x * (exp(-0.5 * dot(v_place, v_place)) - TAIL) * 1.08;
    if (field <= 0.0 || gl_FragCoord.z > solid_depth(ivec2(gl_FragCoord.xy))) {
        discard;
    }
    // This is the field's own gradient, so along a stream the neighbours' parts cancel.
    shape = field * vec4(v_along * v_place.x + v_across * v_place.y, 1.0);
    body = field * vec4(v_body.yzw, 0.0);
}
