// What a model's coat does to a surface. Without COATED, it does nothing.
#ifdef COATED
#include "coat.glsl"

vec4 base;

// The tangents come from how the coordinates change across the screen. An image's v runs down.
vec3 bumped(vec3 normal, vec3 world) {
    vec2 uv = coordinates(mappings[NORMAL]), across = dFdx(uv), up = dFdy(uv);
    float side = sign(across.x * up.y - across.y * up.x);
    vec3 along_u = side * (dFdx(world) * up.y - dFdy(world) * across.y);
    vec3 along_v = side * (dFdy(world) * across.x - dFdx(world) * up.x);
    vec3 bump = (2.0 * mapped(NORMAL).xyz - 1.0) * vec3(strengths.xx, 1.0);
    vec3 tangent = along_u - normal * dot(normal, along_u);
    if (dot(tangent, tangent) < 1e-36) {
        return normal;
    }
    tangent = normalize(tangent);
    vec3 bitangent = cross(normal, tangent);
    bitangent *= dot(bitangent, along_v) > 0.0 ? -1.0 : 1.0;
    return normalize(mat3(tangent, bitangent, normal) * bump + 1e-6 * normal);
}

vec3 outer(vec3 normal) {
    return gl_FrontFacing ? normal : -normal;
}

void coat(vec3 world, inout vec3 albedo, inout float metal, inout float rough, inout vec3 normal) {
    base = vec4(albedo, v_opacity) * mapped(COLOR);
    vec4 finish = mapped(FINISH);
    albedo = base.rgb;
    rough *= finish.g;
    metal *= finish.b;
    if (mappings[NORMAL].how.w != 0.0) {
        normal = outer(bumped(outer(normal), world));
    }
}

float unoccluded() {
    return mix(1.0, mapped(OCCLUSION).r, strengths.y);
}

vec3 emitting() {
    return mapped(EMISSION).rgb;
}

vec4 covering(vec4 shown) {
    if (base.a < cutoff) {
        discard;
    }
    return vec4(mix(shown.rgb, base.rgb, unlit), mix(1.0, base.a, glassy));
}
#else
#define outer(normal) normal
#define coat(world, albedo, metal, rough, normal)
#define unoccluded() 1.0
#define emitting() 1.0
#define covering(shown) shown
#endif
