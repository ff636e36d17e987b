// Reads the maps of shadows.py. A shadow is sharp where its caster touches, and softens with height.
layout(binding = 1) uniform sampler2DShadow shadow_test;
layout(binding = 2) uniform sampler2D shadow_depth;
uniform mat4 light_frame;
uniform float light_depth;
uniform vec4 shadow_maps[2];
uniform vec3 light;

const float SEARCH = 0.016;  // m: the widest penumbra's radius
const float SPREAD = 0.07;   // penumbra radius for each metre between caster and receiver
const int SEARCH_TAPS = 8;
const int FILTER_TAPS = 16;

float furthest_caster = 1e9;  // m

// Points that fill the unit disc evenly, a golden angle apart.
vec2 disc(int index, int count) {
    float angle = 2.39996323 * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// A tap is never deeper than the centre: past a bevel's edge, its plane runs inside the solid.
vec3 beside(vec3 centre, vec3 offset) {
    return centre + vec3(offset.xy, min(offset.z, 0.0));
}

// x: the share of the key light that arrives. y: the share of ambient light that things close
// overhead leave. `noise` is from 0 to 1, and differs between neighbouring pixels.
vec2 shadow(vec3 world, vec3 normal, float noise) {
    vec3 seen = (light_frame * vec4(world, 1.0)).xyz;
    vec2 off_centre = abs(seen.xy - shadow_maps[0].xy) / shadow_maps[0].zw;
    bool fine = max(off_centre.x, off_centre.y) < 0.48;
    vec4 area = fine ? shadow_maps[0] : shadow_maps[1];
    vec3 scale = vec3(vec2(fine ? 2.0 / 3.0 : 1.0 / 3.0, 1.0) / area.zw, 1.0 / light_depth);
    float texel = fine ? area.z / 2048.0 : max(area.z / 1024.0, area.w / 2048.0);

    vec3 facing = mat3(light_frame) * normal;
#ifdef FACILITY
    // The key light stands for a whole ceiling of lamps, so its shadows are softer.
    texel *= 1.6;
#endif
    seen += facing * 1.3 * texel - vec3(area.xy, 0.4 * texel);
    if (any(greaterThan(abs(seen.xy), 0.5 * area.zw - SEARCH))) {
        return vec2(1.0);
    }
    vec3 centre = seen * scale + vec3(fine ? 1.0 / 3.0 : 5.0 / 6.0, 0.5, 0.0);
    // Taps lie in the receiver's own plane, so a slope does not shadow itself.
    vec2 slope = facing.xy / max(-facing.z, 0.2);
    vec2 turn = vec2(cos(6.2831853 * noise), sin(6.2831853 * noise));
    vec3 u = vec3(turn, dot(turn, slope)) * scale;
    vec3 v = vec3(-turn.y, turn.x, dot(vec2(-turn.y, turn.x), slope)) * scale;

    float heights = 0.0, casters = 0.0, contact = 0.0;
    for (int index = 0; index < SEARCH_TAPS; index++) {
        vec2 offset = index == 0 ? vec2(0.0) : SEARCH * disc(index, SEARCH_TAPS);
        vec3 tap = beside(centre, u * offset.x + v * offset.y);
        // Four texels at the centre find a caster that is too thin for the other taps.
        vec4 depths = index == 0
            ? textureGather(shadow_depth, tap.xy) : textureLod(shadow_depth, tap.xy, 0.0).rrrr;
        float height = (tap.z - min(min(depths.x, depths.y), min(depths.z, depths.w))) * light_depth;
        float found = step(0.0005, height) * step(height, furthest_caster);
        heights += found * height;
        casters += found;
        contact += found * max(0.0, 1.0 - height / 0.12);
    }
    if (casters == 0.0) {
        return vec2(1.0);
    }
    float radius = clamp(SPREAD * heights / casters, 1.3 * texel, max(SEARCH, 1.3 * texel));
    float lit = 0.0;
    for (int index = 0; index < FILTER_TAPS; index++) {
        vec2 offset = radius * disc(index, FILTER_TAPS);
        lit += textureLod(shadow_test, beside(centre, u * offset.x + v * offset.y), 0.0);
    }
    lit /= float(FILTER_TAPS);
#ifdef FACILITY
    // The coarse map moves with the trainee, so its shadows fade out before its edge.
    vec2 out_by = abs(seen.xy) / area.zw;
    lit = fine ? lit : mix(lit, 1.0, smoothstep(0.34, 0.48, max(out_by.x, out_by.y)));
#endif
    float nearness = contact / casters;
    return vec2(lit, 1.0 - 0.45 * nearness * (1.0 - lit) * clamp(-2.0 * facing.z, 0.0, 1.0));
}
