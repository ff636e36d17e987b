// A mesh's vertex and the instance that places it. instances.py gives the layout.
in vec3 position;
in vec3 normal;
in vec4 axis_x;
in vec4 axis_y;
in vec4 axis_z;
in vec4 origin;

// `local` is in metres and moves with the object.
void place(out vec3 world, out vec3 facing, out vec3 local) {
    if (axis_x.w > 0.0) {
        // A rod's mesh is a capsule, and each half goes to one end.
        float span = length(axis_y.xyz);
        vec3 y = span > 1e-7 ? axis_y.xyz / span : vec3(0.0, 1.0, 0.0);
        vec3 x = normalize(cross(y, abs(y.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
        mat3 turn = mat3(x, y, cross(x, y));
        local = position.y > 0.0 ? normal * axis_y.w + vec3(0.0, span, 0.0) : normal * axis_x.w;
        world = origin.xyz + turn * local;
        facing = turn * normal;
    } else {
        mat3 axes = mat3(axis_x.xyz, axis_y.xyz, axis_z.xyz);
        vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
        local = position * sqrt(squares);
        world = origin.xyz + axes * position;
        facing = normalize(axes * (normal / squares));
    }
}
