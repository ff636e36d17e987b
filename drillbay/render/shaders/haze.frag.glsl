#version 450 core
// One layer of the vapour over a puddle. Each is wider and thinner than the one below.
#include "film.glsl"
#include "pixel_eye.glsl"

uniform float lighting;
uniform float time;
uniform vec2 spread;  // the mipmap level of the lowest layer, and the number of layers

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

const vec3 VAPOUR = vec3(0.72, 0.68, 0.7);
const mat3 ASKEW = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

void main() {
    float height = v_layer / spread.y;
    // Two lattices, each askew to the floor, so that a wide pool shows no grid.
    vec3 place = ASKEW * (v_world - time * vec3(0.012, 0.03, 0.008));
    vec4 wisps = mix(drift(place, 0.23), drift(ASKEW * place, 0.08), 0.4);
    float wet = film_at(v_world.xz + (wisps.zw - 0.5) * 0.06 * height, int(spread.x + 2.0 * height)).y;
    // A sheet seen edge on would show as a line.
    float rise = abs(normalize(eye - v_world).y), slant = smoothstep(0.0, 0.08, rise) / max(rise, 0.25);
    float cover = 0.075 * wet * (1.0 - height) * smoothstep(0.4, 0.85, wisps.x) * slant;
    added = vec4(VAPOUR * min(lighting, 1.0) * cover, 0.0);
    passed = vec4(vec3(1.0 - cover), 1.0);
}
