// A model's maps and its kind of transparency. coats.py fills the block.
struct Mapping {
    vec4 to_u;  // with to_v, the rows of its transform
    vec4 to_v;
    vec4 how;   // whether u and v are mirrored, which pair it takes, and whether there is a map
};

layout(std140, binding = 1) uniform Coat {
    float cutoff;
    float glassy;
    float unlit;
    vec2 strengths;  // of the normal map, and of the occlusion map
    Mapping mappings[5];
};
layout(binding = 16) uniform sampler2D maps[5];

in vec4 v_uvs;
in float v_opacity;

const int COLOR = 0, FINISH = 1, NORMAL = 2, OCCLUSION = 3, EMISSION = 4;

vec2 coordinates(Mapping mapping) {
    vec3 uv = vec3(mix(v_uvs.xy, v_uvs.zw, mapping.how.z), 1.0);
    return vec2(dot(mapping.to_u.xyz, uv), dot(mapping.to_v.xyz, uv));
}

// White where there is no map. moderngl has no mirrored repeat.
vec4 sampled(sampler2D map, Mapping mapping) {
    if (mapping.how.w == 0.0) {
        return vec4(1.0);
    }
    vec2 uv = coordinates(mapping);
    vec2 folded = mix(uv, 1.0 - abs(1.0 - mod(uv, 2.0)), mapping.how.xy);
    return textureGrad(map, folded, dFdx(uv), dFdy(uv));
}

#define mapped(kind) sampled(maps[kind], mappings[kind])
