#include "pixel_eye.glsl"

// From the eye to what this pixel shows at `depth`.
vec3 from_eye(float depth) {
    vec4 pixel = vec4(eye_pixel, depth, 1.0);
    vec4 place = second_eye ? unprojections[1] * pixel : unprojections[0] * pixel;
    return place.xyz / place.w;
}
