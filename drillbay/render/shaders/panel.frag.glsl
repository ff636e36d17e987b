#version 450 core
// Every shape is a signed distance, negative inside, filtered over the pixel. Colour is linear.

uniform sampler2D atlas;
uniform float spread;

in vec2 point;
flat in vec2 half_size;
flat in vec4 paint;
flat in vec4 detail;
flat in int kind;

out vec4 result;

const int BOX = 0, ARC = 1, TRIANGLE = 2;
// A rotated grid, so that strokes thinner than a pixel do not flicker as the head moves.
const vec2 TAPS[4] = vec2[](
    vec2(0.125, 0.375), vec2(0.375, -0.125), vec2(-0.125, -0.375), vec2(-0.375, 0.125));
// The share of a glyph's box that is ink, on average.
const float MEAN_INK = 0.15;

float box_distance(vec2 p) {
    vec2 q = abs(p) - half_size + detail.x;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - detail.x;
}

float arc_distance(vec2 p) {
    float radius = length(p);
    float beyond_end = (atan(abs(p.x), p.y + 1e-9) - detail.z) * radius;
    return max(abs(radius - detail.x) - detail.y, detail.z < 3.14 ? beyond_end : -1e9);
}

float triangle_distance(vec2 p) {
    vec2 size = half_size - detail.x;
    p.x = abs(p.x);
    vec2 side = vec2(size.x, -2.0 * size.y), from_tip = p - vec2(0.0, size.y);
    float to_side = length(from_tip - side * clamp(dot(from_tip, side) / dot(side, side), 0.0, 1.0));
    float to_base = length(vec2(max(p.x - size.x, 0.0), p.y + size.y));
    bool inside = p.y > -size.y && side.x * from_tip.y < side.y * from_tip.x;
    return (inside ? -1.0 : 1.0) * min(to_side, to_base) - detail.x;
}

float shape_distance(vec2 p) {
    return kind == BOX ? box_distance(p) : kind == ARC ? arc_distance(p) : triangle_distance(p);
}

float shape_cover(vec2 dx, vec2 dy) {
    float d = shape_distance(point);
    float pixel = length(vec2(shape_distance(point + dx), shape_distance(point + dy)) - d);
    pixel = max(pixel, min(length(dx), length(dy)));
    float thickness = 2.0 * min(half_size.x, half_size.y);
    if (kind == ARC) thickness = 2.0 * detail.y;
    if (kind == BOX && detail.y > 0.0) thickness = detail.y;
    // Less what lies past the far edge, so that a thin line fades and does not break up.
    return clamp(0.5 - d / pixel, 0.0, 1.0) - clamp(0.5 - (d + thickness) / pixel, 0.0, 1.0);
}

float glyph_cover(vec2 dx, vec2 dy) {
    vec2 texels = (detail.zw - detail.xy) / (2.0 * half_size) * vec2(1.0, -1.0);
    vec2 centre = 0.5 * (detail.xy + detail.zw) + point * texels;
    dx *= texels;
    dy *= texels;
    float pixel = sqrt(length(dx) * length(dy));
    float soft = clamp(0.5 * pixel, 1e-3, spread);
    vec2 size = vec2(textureSize(atlas, 0));
    float cover = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 at = centre + TAPS[tap].x * dx + TAPS[tap].y * dy;
        float field = textureLod(atlas, clamp(at, detail.xy + 0.5, detail.zw - 0.5) / size, 0.0).r;
        cover += 0.25 * clamp(0.5 + (field * 255.0 - 128.0) / 128.0 * spread / soft, 0.0, 1.0);
    }
    // Far too small to read, it becomes an even grey.
    cover = mix(cover, MEAN_INK, smoothstep(1.5 * spread, 3.0 * spread, pixel));
    // Blending in linear light makes dark text look thin.
    bool dark = dot(paint.rgb, vec3(0.2126, 0.7152, 0.0722)) < 0.1;
    return dark ? 1.0 - pow(1.0 - cover, 1.5) : cover;
}

void main() {
    vec2 dx = dFdx(point), dy = dFdy(point);
    float cover = kind > TRIANGLE ? glyph_cover(dx, dy) : shape_cover(dx, dy);
    result = vec4(paint.rgb, 1.0) * (paint.a * cover);
}
