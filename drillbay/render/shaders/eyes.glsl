// The one or two eyes of a pass, whose pictures lie side by side. camera.py fills it.
layout(std140, row_major, binding = 0) uniform Eyes {
    mat4 view_projections[2];
    mat4 unprojections[2];  // from a pixel and its depth to the world, less the eye's position
    vec4 eye_places[2];     // the position, then the radians that a pixel covers
    vec2 eye_size;          // pixels
    int eye_count;
    float eye_depth;        // the z of an eye's own position in its clip space
};
