#version 450 core
// The sun and the Earth, each at its true size. An eye that is used to daylight sees no stars.
layout(binding = 3) uniform sampler3D grain_noise;

in vec2 v_place;
flat in int v_body;
flat in vec3 v_light;

out vec4 pixel;

const float SUN_RADIUS = 0.00465, EARTH_RADIUS = 0.0166, GLARE_RADIUS = 0.16;  // rad

vec3 sun(float away, float blur) {
    float glare = SUN_RADIUS / max(away, SUN_RADIUS) * smoothstep(GLARE_RADIUS, 0.0, away);
    return vec3(1.0, 0.98, 0.94) * (smoothstep(blur, -blur, away - SUN_RADIUS) + 1.5 * glare * glare);
}

vec3 earth(float away, float blur) {
    vec2 disc = v_place / EARTH_RADIUS;
    vec3 normal = vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0.0)));
    vec4 broad = textureLod(grain_noise, normal * 0.06 + 0.21, 0.0);
    vec4 fine = textureLod(grain_noise, normal * vec3(0.1, 0.2, 0.1) + broad.zwx * 0.07, 0.0);
    vec3 color = mix(vec3(0.03, 0.11, 0.36), vec3(0.3, 0.24, 0.13), smoothstep(0.56, 0.62, broad.x));
    color = mix(color, vec3(0.9), smoothstep(0.42, 0.75, 0.7 * fine.y + 0.3 * broad.y));
    color = mix(color, vec3(0.25, 0.45, 0.9), 0.6 * pow(1.0 - normal.z, 2.0));
    return color * clamp(1.3 * dot(normal, v_light), 0.0, 1.0) * smoothstep(blur, -blur, away - EARTH_RADIUS);
}

void main() {
    float away = length(v_place), blur = 0.5 * length(fwidth(v_place));
    pixel = vec4(v_body == 0 ? sun(away, blur) : earth(away, blur), 1.0);
}
