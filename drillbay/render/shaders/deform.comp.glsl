#version 450 core
// Morphs and skins the vertices of models whose clips play, in place in the library's buffer.
layout(local_size_x = 64) in;

struct Source {  // as rigs.py has it
    vec3 position;
    int vertex;
    vec3 normal;
    int first_change;
    ivec4 bones;
    vec4 shares;
    int targets;
    int first_weight;
};

layout(std430, binding = 0) writeonly buffer Vertices { float vertices[]; };
layout(std430, binding = 1) readonly buffer Sources { Source sources[]; };
layout(std430, binding = 2) readonly buffer Changes { float changes[]; };
layout(std430, row_major, binding = 3) readonly buffer Bones { mat4x3 bones[]; };
layout(std430, binding = 4) readonly buffer Weights { float weights[]; };

uniform int stride;

vec3 change(int at) {
    return vec3(changes[at], changes[at + 1], changes[at + 2]);
}

void main() {
    int at = int(gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64u);
    if (at >= sources.length()) {
        return;
    }
    Source source = sources[at];
    vec3 position = source.position, normal = source.normal;
    for (int target = 0; target < source.targets; target++) {
        float weight = weights[source.first_weight + target];
        position += weight * change(6 * (source.first_change + target));
        normal += weight * change(6 * (source.first_change + target) + 3);
    }
    mat4x3 m = mat4x3(0.0);
    for (int k = 0; k < 4; k++) {
        m += source.shares[k] * bones[source.bones[k]];
    }
    position = m * vec4(position, 1.0);
    // Scaled, so that the cofactors of a model in millimetres do not underflow.
    mat3 axes = mat3(m) / max(length(m[0]) + length(m[1]) + length(m[2]), 1e-30);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    normal = cofactors * normal * (determinant(axes) < 0.0 ? -1.0 : 1.0);
    normal = dot(normal, normal) > 0.0 ? normalize(normal) : vec3(0.0, 1.0, 0.0);
    for (int k = 0; k < 3; k++) {
        vertices[source.vertex * stride + k] = position[k];
        vertices[source.vertex * stride + 3 + k] = normal[k];
    }
}
