// The Moon's light: the sun, its hard shadows, and what the soil sends back.
layout(binding = 1) uniform sampler2DShadow shadow_test;
layout(binding = 7) uniform sampler2DShadow wide_test;
uniform mat4 light_frame;
uniform float light_depth;
uniform vec4 shadow_maps[2];
uniform vec4 wide_map;
uniform vec3 light;

const vec3 SUNLIGHT = vec3(2.25, 2.24, 2.22);  // irradiance over pi
const vec3 SOIL = vec3(0.2, 0.193, 0.18);

// Four blended comparisons, in the receiver's own plane. `facing` is its normal, as the sun sees it.
float compared(sampler2DShadow map, vec3 seen, vec3 facing, vec4 area, vec2 part) {
    vec3 scale = vec3(vec2(part.y, 1.0) / area.zw, 1.0 / light_depth);
    vec2 texel = 1.0 / (vec2(textureSize(map, 0)) * scale.xy);
    float size = max(texel.x, texel.y);
    seen += facing * 1.3 * size - vec3(area.xy, 0.5 * size);
    vec3 centre = seen * scale + vec3(part.x, 0.5, 0.0);
    vec2 slope = facing.xy / max(-facing.z, 0.2);
    vec2 u = vec2(0.7, 0.3) * texel, v = vec2(-0.3, 0.7) * texel;
    float sum = 0.0;
    for (int index = 0; index < 4; index++) {
        vec2 offset = (index < 2 ? u : v) * (index % 2 == 0 ? 1.0 : -1.0);
        sum += textureLod(map, centre + vec3(offset, min(dot(offset, slope), 0.0)) * scale, 0.0);
    }
    return smoothstep(0.1, 0.9, 0.25 * sum);
}

bool inside(vec3 seen, vec4 area) {
    return all(lessThan(abs(seen.xy - area.xy), 0.49 * area.zw));
}

// The share of the sun that objects and stones let through, from the finest map that has the place.
float sun_share(vec3 world, vec3 normal) {
    vec3 seen = (light_frame * vec4(world, 1.0)).xyz, facing = mat3(light_frame) * normal;
    bool fine = inside(seen, shadow_maps[0]);
    if (seen.z > light_depth) {
        return 1.0;
    }
    if (fine || inside(seen, shadow_maps[1])) {
        vec2 part = fine ? vec2(1.0, 2.0) / 3.0 : vec2(2.5, 1.0) / 3.0;
        return compared(shadow_test, seen, facing, fine ? shadow_maps[0] : shadow_maps[1], part);
    }
    return inside(seen, wide_map) ? compared(wide_test, seen, facing, wide_map, vec2(0.5, 1.0)) : 1.0;
}

// Soil throws light back the way it came, and most of all where each grain hides its own shadow.
float phase(float sun_to_eye) {
    float half_tangent = sqrt((1.0 - sun_to_eye) / (1.001 + sun_to_eye) + 1e-5);
    return (0.82 + 0.3 * sun_to_eye) * (1.0 + 0.4 / (1.0 + half_tangent / 0.07));
}

// McEwen's lunar-Lambert law, for a unit albedo: part Lommel-Seeliger, which does not dim at a limb.
float soil_scatter(float n_l, float n_v, float sun_to_eye) {
    return mix(n_l, 2.0 * n_l / (n_l + n_v + 0.25), 0.35) * phase(sun_to_eye);
}

// How bright level ground is along a ray that meets it.
vec3 ground_glow(vec3 ray) {
    return SOIL * SUNLIGHT * soil_scatter(light.y, abs(ray.y), clamp(-dot(ray, light), -1.0, 1.0));
}
