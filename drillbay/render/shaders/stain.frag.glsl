#version 450 core
// Liquid that lies on a solid, whose shape is read from the depth buffer.
#include "field.glsl"
#include "unproject.glsl"

layout(binding = 3) uniform sampler3D grain_noise;

flat in vec4 v_ball;
flat in vec4 v_band;
flat in float v_depth;

void main() {
    vec3 seen = from_eye(solid_depth(ivec2(gl_FragCoord.xy)));
    vec3 facing = cross(dFdx(seen), dFdy(seen)), offset = seen + eye - v_ball.xyz;
    float ragged = textureLod(grain_noise, offset * 3.5 + 0.37, 0.0).r - 0.5;
    vec3 radial = offset / v_ball.w * (1.0 + 0.35 * ragged);
    float aside = dot(offset, v_band.xyz) / v_band.w + 0.9 * ragged * length(v_band.xyz);
    float rim = dot(radial, radial);
    float field = exp(-1.4 * (rim * rim * rim + aside * aside)) - 0.02;
    if (field <= 0.0) {
        discard;
    }
    vec3 view = -normalize(seen);
    facing /= max(length(facing), 1e-20);
    // Across a step in depth the derivatives give a face seen edge on, which would glint.
    facing = mix(view, facing, smoothstep(0.2, 0.6, dot(facing, view)));
    vec3 normal = normalize(facing + 0.4 * (v_band.xyz * aside + radial * rim * rim));
    shape = field * vec4(normal - view * dot(normal, view), 1.0);
    body = field * vec4(v_depth, length(seen), min(5.0 * v_depth, 1.0), 1.0);
}
