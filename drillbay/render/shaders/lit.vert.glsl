#version 450 core
#include "instance.glsl"
#include "vertex_eye.glsl"

in vec3 albedo;
in vec3 finish;
in vec3 emission;
in vec4 tint;
in vec4 glow;

// Centroid sampling keeps a normal within its triangle where MSAA shades a thin bevel.
#ifdef FACILITY
// From the eye, since interpolation errs in proportion to a value's size, and a site is large.
centroid out vec3 v_from_eye;
#else
centroid out vec3 v_world;
#endif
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
#ifdef FACILITY
    v_from_eye = world - eye;
#else
    v_world = world;
#endif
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
    emit(projected(world));
}
