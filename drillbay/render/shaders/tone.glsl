// From light to what the display shows.
#include "pixel_eye.glsl"

// A toe, a straight middle that keeps safety colours true, and a shoulder that rolls off to white.
vec3 tone_mapped(vec3 color) {
    const float SHOULDER = 0.6;
    float peak = max(color.r, max(color.g, color.b));
    float over = max(peak - SHOULDER, 0.0);
    float mapped = peak - over + (1.0 - SHOULDER) * over / (over + 1.0 - SHOULDER);
    float whiteness = 1.0 - 1.0 / (1.0 + 0.18 * (peak - mapped));
    color = mix(color * mapped / max(peak, 1e-6), vec3(mapped), whiteness);
    // The toe takes out the veil that every surface's sheen lays over its colour. 0.5 stays 0.5.
    return color * (color + 0.025) / (color + 0.06) * (0.56 / 0.525);
}

// From 0 to 1, and different in neighbouring pixels: Jimenez's interleaved gradient noise.
float pixel_noise() {
    return fract(52.9829189 * fract(dot(eye_pixel, vec2(0.06711056, 0.00583715))));
}

vec4 displayed(vec3 color, float noise) {
    color = tone_mapped(color);
    // Half a step of eight-bit sRGB, against bands on the walls.
    return vec4(color + (noise - 0.5) * 0.007 * sqrt(color), 1.0);
}
