// What each piece of liquid adds to the thickness pass. `field` is 1 in the middle of a lone drop
// or stream and falls off smoothly, so neighbours merge. It weights the rest.
layout(location = 0) out vec4 shape;  // the normal's part across the view, then the field
layout(location = 1) out vec4 body;   // mm of path, metres from the eye, opacity, lying on a solid

#ifdef MULTISAMPLED
layout(binding = 8) uniform sampler2DMS solids;
#else
layout(binding = 8) uniform sampler2D solids;
#endif

float solid_depth(ivec2 texel) {
    return texelFetch(solids, texel, 0).r;
}
