// Each instance is drawn once for each eye: its attributes advance only every `eye_count` copies.
#include "eyes.glsl"

#define eye_side (gl_InstanceID & (eye_count - 1))
#define view_projection view_projections[eye_side]
#define eye eye_places[eye_side].xyz
#define pixel_angle eye_places[eye_side].w

// To clip space by way of the eye, so that depth is as exact far from the origin as near it.
vec4 projected(vec3 world) {
    precise vec3 away = world - eye;
    return view_projection * vec4(away, 0.0) + vec4(0.0, 0.0, eye_depth, 0.0);
}

// Moves a place in the eye's own clip space to its half of the picture, and keeps it off the other.
void emit(vec4 clip) {
    float outward = float(2 * eye_side + 1 - eye_count);
    gl_ClipDistance[0] = eye_count == 1 ? 1.0 : clip.w + outward * clip.x;
    gl_Position = vec4((clip.x + outward * clip.w) / float(eye_count), clip.yzw);
}
