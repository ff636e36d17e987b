uniform mat4 unprojection;  // from a pixel and its depth to the world, less the eye's position

vec3 from_eye(vec2 pixel, float depth) {
    vec4 place = unprojection * vec4(pixel, depth, 1.0);
    return place.xyz / place.w;
}
