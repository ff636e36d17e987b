#version 450 core
#include "instance.glsl"

uniform mat4 light_frame;
uniform float light_depth;
uniform vec4 area;
uniform vec3 inside_low;
uniform vec3 inside_high;

#ifdef COATED
in vec4 uvs;
in float opacity;
out vec4 v_uvs;
out float v_opacity;
#endif

void main() {
#ifdef COATED
    v_uvs = uvs;
    v_opacity = opacity;
#endif
    vec3 world, facing, local;
    place(world, facing, local);
    vec3 seen = (light_frame * vec4(world, 1.0)).xyz;
    gl_Position = vec4(2.0 * (seen.xy - area.xy) / area.zw, 2.0 * seen.z / light_depth - 1.0, 1.0);
    // The light is inside the room, so the walls and the ceiling are cut away.
    gl_ClipDistance[0] = world.x - inside_low.x;
    gl_ClipDistance[1] = world.z - inside_low.z;
    gl_ClipDistance[2] = inside_high.x - world.x;
    gl_ClipDistance[3] = inside_high.y - world.y;
    gl_ClipDistance[4] = inside_high.z - world.z;
}
