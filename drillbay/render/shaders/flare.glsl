// What flares.py gives for each flare.
const int MOST_FLARES = 8;
const int RING = 0, BEAM = 1, PASSED = 2, CLICK = 3, DRAIN = 4;

struct Flare {
    vec3 centre;
    float radius;
    vec3 direction;  // of a beam towards its lamp, or of a drain's jet; as long as the beam is
    float clearance; // metres from its centre to the surface of what it marks
    float kind;
    float age;       // s
    float seconds;
    float unused;
};

layout(std140, binding = 2) uniform Flares {
    Flare flares[MOST_FLARES];
};
