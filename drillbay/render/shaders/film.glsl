// The floor's map. r: mm of liquid. g: how full the cell is, up to the depth of a puddle's edge.
layout(binding = 11) uniform sampler2D film;
layout(binding = 3) uniform sampler3D grain_noise;
uniform vec3 grid;  // its lowest x and z, and its side, in metres

in vec3 v_world;
flat in float v_layer;

// A cubic B-spline through four linear reads, as Sigg and Hadwiger give it. It hides the cells.
vec2 film_at(vec2 world, int level) {
    vec2 size = vec2(textureSize(film, level));
    vec2 place = (world - grid.xy) / grid.z * size - 0.5, f = fract(place), g = 1.0 - f;
    vec2 first = g * g * g / 6.0, second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f), last = f * f * f / 6.0;
    vec2 share = 1.0 - first - second;
    vec2 low = (floor(place) - 0.5 + second / (1.0 - share)) / size;
    vec2 high = (floor(place) + 1.5 + last / share) / size;
    float lod = float(level);
    return mix(
        mix(textureLod(film, low, lod).rg, textureLod(film, vec2(high.x, low.y), lod).rg, share.x),
        mix(textureLod(film, vec2(low.x, high.y), lod).rg, textureLod(film, high, lod).rg, share.x),
        share.y);
}

// Noise from 0 to 1 with a lattice of `size` metres, eased so that the lattice leaves no creases.
vec4 drift(vec3 place, float size) {
    vec3 cells = place / size, within = fract(cells);
    vec3 eased = floor(cells) + within * within * (3.0 - 2.0 * within);
    return textureLod(grain_noise, (eased + 0.5) / vec3(textureSize(grain_noise, 0)), 0.0);
}
