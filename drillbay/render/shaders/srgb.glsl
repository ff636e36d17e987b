// IEC 61966-2-1.
vec4 encoded(vec3 color) {
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308))), 1.0);
}
