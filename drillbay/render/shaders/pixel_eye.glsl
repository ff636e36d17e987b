// The eye that a pixel belongs to.
#include "eyes.glsl"

#define second_eye (gl_FragCoord.x > eye_size.x)
#define eye (second_eye ? eye_places[1].xyz : eye_places[0].xyz)
#define pixel_angle (second_eye ? eye_places[1].w : eye_places[0].w)
#define eye_pixel (gl_FragCoord.xy - vec2(second_eye ? eye_size.x : 0.0, 0.0))
