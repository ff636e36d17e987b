// The spotlight on the trainee's next target. It shines along the key light, and shares its shadows.
uniform vec4 spot;  // the target's centre, then the pool's radius there, which is 0 while it is off

const vec3 SPOT = vec3(0.85, 0.9, 0.92);
const float SPOT_DISTANCE = 1.6;  // m

// The share of its light that reaches `world`. It fades before and behind the target.
float spot_reach(vec3 world, vec3 toward_lamp) {
    vec3 away = world - spot.xyz;
    float nearer = dot(away, toward_lamp);
    float radius = spot.w * max(1.0 - nearer / SPOT_DISTANCE, 0.01);
    float inside = 1.0 - smoothstep(0.7 * radius, radius, length(away - nearer * toward_lamp));
    return inside * (1.0 - smoothstep(spot.w, 3.0 * spot.w, abs(nearer)));
}
