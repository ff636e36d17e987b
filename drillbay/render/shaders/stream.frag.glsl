#version 450 core
// Cuts one surface from the thickness pass, and shades it as dyed glass.
#include "liquid.glsl"
#include "unproject.glsl"

layout(binding = 9) uniform sampler2D shapes;
layout(binding = 10) uniform sampler2D bodies;

const float SURFACE = 0.245;  // the field at a lone drop's or stream's true radius
const float LARGEST = 6e4;    // a sum of half floats may overflow

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 shape = clamp(texelFetch(shapes, texel, 0), -LARGEST, LARGEST);
    float field = shape.w;
    if (field < 0.03) {
        discard;
    }
    vec4 body = min(texelFetch(bodies, texel, 0), LARGEST);
    vec3 view = -normalize(from_eye(0.5)), world = eye - view * body.y / field;
    float lying = body.w / field;
    // The logarithm of a Gaussian falls by 2.8 for each radius at the surface.
    float pixels = max(mix(5e-4 * body.x, 0.002 * field, lying) / (body.y * pixel_angle), 0.8);
    float cover = clamp(0.5 + log(field / SURFACE) * pixels / 2.8, 0.0, 1.0);
    cover *= min(body.z / min(field, 1.0), 1.0);
    if (cover <= 0.0) {
        discard;
    }
    vec3 lean = shape.xyz / field;
    lean *= min(1.0, 0.98 / max(length(lean), 1e-6));
    // The rim of something a pixel wide is not the whole of that pixel.
    lean *= mix(0.6, 1.0, smoothstep(0.8, 3.0, pixels));
    float n_v = sqrt(1.0 - dot(lean, lean));
    vec3 normal = lean + view * n_v;
    float key = key_share(world), blur = 0.06 + 0.6 / pixels, share = fresnel(n_v);
    vec3 dye = exp(-ABSORPTION * body.x);

    // A round body is a lens. It shows the surroundings turned over, and gathers the key light on
    // its far side.
    vec3 bent = normalize(-view + 2.0 * (refract(-view, normal, 1.0 / INDEX) + view));
    float lens = (1.0 - lying) * mix(0.45, 1.0, 1.0 - n_v);
    float gathered = smoothstep(0.1, 0.9, -dot(lean, light));
    vec3 inner = (seen_along(world, bent, 0.15 + blur) + 0.6 * KEY * key * gathered) * n_v;
    vec3 own = (0.7 * inner * dye * lens + mix(0.45, 0.8, smoothstep(3.0, 15.0, body.x)) * scattered(body.x, key)) * (1.0 - share);
    own += share * mirrored(world, view, normal, blur, key);
    // A falling stream faces no lamp overhead, so it is given an upright one to its left.
    vec3 left = normalize(vec3(-view.z, 0.0, view.x) + 1e-4);
    vec2 off = vec2(dot(lean, left) - 0.38, lean.y - 0.15) / (vec2(0.09, 0.35) + 0.3 / pixels);
    own += KEY * (0.35 + 0.35 * key) * exp(-dot(off, off)) * (1.0 - lying) * smoothstep(0.5, 4.0, pixels);
    show(own, dye * (1.0 - lens) * (1.0 - share) * (1.0 - 0.3 * lying), cover);
}
