#version 450 core
#include "instance.glsl"
#include "vertex_eye.glsl"

in vec3 albedo;
in vec3 finish;
in vec3 emission;
in vec4 tint;
in vec4 glow;

// Centroid sampling keeps a normal within its triangle where MSAA shades a thin bevel.
centroid out vec3 v_world;
centroid out vec3 v_normal;
out vec3 v_local;
#ifdef COATED
in vec4 uvs;
in float opacity;
centroid out vec3 v_albedo;
out vec4 v_uvs;
out float v_opacity;
#else
flat out vec3 v_albedo;
#endif
flat out vec3 v_finish;
flat out vec3 v_emission;
flat out vec4 v_glow;

void main() {
    vec3 world, facing, local;
    place(world, facing, local);
    v_world = world;
    v_normal = facing;
    v_local = local;
    v_albedo = albedo * tint.rgb;
    v_finish = finish;
    v_emission = emission + v_albedo * tint.a;
    v_glow = glow;
#ifdef COATED
    v_uvs = uvs;
    v_opacity = opacity;
#endif
    emit(view_projection * vec4(world, 1.0));
}
