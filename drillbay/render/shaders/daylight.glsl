// The light under a facility's sky.
const vec3 ZENITH = vec3(0.16, 0.34, 0.78);
const vec3 HAZE = vec3(0.68, 0.78, 0.90);
const vec3 LAND = vec3(0.25, 0.26, 0.21);

// As it looks from `away` metres off.
vec3 hazed(vec3 color, float away) {
    return mix(HAZE, color, 1.0 / (1.0 + away / 500.0));
}

vec3 sky(float rise) {
    float low = 1.0 - clamp(rise, 0.0, 1.0);
    return mix(ZENITH, HAZE, low * low * low * low);
}
