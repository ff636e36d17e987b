#version 450 core
#ifdef COATED
#include "coat.glsl"
#endif

void main() {
#ifdef COATED
    if (v_opacity * mapped(COLOR).a < cutoff) {
        discard;
    }
#endif
}
