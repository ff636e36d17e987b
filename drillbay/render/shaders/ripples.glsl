// Rings from the latest splashes, newest first.
const int SPLASHES = 16;
uniform vec4 splashes[SPLASHES];  // x and z, age in s, and the radius of what fell
uniform float splash_trays[SPLASHES];
uniform float time;

const float RING_SPEED = 0.23;   // m/s: capillary waves are no slower
const vec3 CROWN = vec3(0.26, 0.07, 0.08);  // its albedo
const float WAVE_NUMBER = 480.0;  // 1/m

// xy: the surface's slope at `place`, in the tray of that row or, for -1, on the floor.
// z: how much of a splash's crown is there. `footprint` is the metres that a pixel covers.
vec3 ripples(vec2 place, float tray, float footprint) {
    vec3 sum = vec3(0.0);
    float resolved = smoothstep(2.5, 0.8, footprint * WAVE_NUMBER);
    // Under a stream the slots are reused before a ring has gone far, so a steady train stands in.
    float busy = smoothstep(0.9, 0.3, splashes[SPLASHES - 1].z);
    for (int index = 0; index < SPLASHES; index++) {
        vec4 splash = splashes[index];
        if (splash_trays[index] != tray || splash.z > 1.2) {
            continue;
        }
        vec2 offset = place - splash.xy;
        float away = max(length(offset), 1e-5), age = splash.z;
        float strength = min(splash.w / 0.002, 1.3) * (1.0 - float(index) / float(SPLASHES));
        float past = away - RING_SPEED * age - splash.w, packet = past / (0.005 + 0.035 * age);
        float wave = sin(past * WAVE_NUMBER) * exp(-packet * packet - 3.0 * age) * (1.0 - 0.7 * busy);
        float train = sin((away - RING_SPEED * time) * WAVE_NUMBER * 0.7) * exp(-away / (tray < 0.0 ? 0.04 : 0.06));
        sum.xy += offset / away * strength * (0.4 * wave + 0.035 * busy * train) * resolved;
        float crown = (away - splash.w * (1.0 + 7.0 * sqrt(age / 0.2))) / max(0.0009, footprint);
        sum.z = max(sum.z, exp(-crown * crown) * min(strength, 1.0) * smoothstep(0.22, 0.04, age));
    }
    return sum;
}
