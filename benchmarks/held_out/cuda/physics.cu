// Simulation: electromagnetic waves, smoothed particles and cloth.

struct Vec3 {
    float x, y, z;

    __device__ Vec3 operator+(const Vec3 &other) const
    {
        return {x + other.x, y + other.y, z + other.z};
    }
    __device__ Vec3 operator-(const Vec3 &other) const
    {
        return {x - other.x, y - other.y, z - other.z};
    }
    __device__ Vec3 operator*(float scale) const
    {
        return {x * scale, y * scale, z * scale};
    }
    __device__ float squared() const
    {
        return x * x + y * y + z * z;
    }
};

// The electric half of a step on Yee's grid. A thread walks one column.
extern "C" __global__ void update_electric(float *ex, float *ey, float *ez, const float *hx,
                                           const float *hy, const float *hz,
                                           const unsigned char *materials, const float2 *constants,
                                           int nx, int ny, int nz)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    const int j = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (i >= nx || j >= ny)
        return;
    auto at = [=](int x, int y, int z) { return (z * ny + y) * nx + x; };
    for (int k = 1; k < nz; k++) {
        const int n = at(i, j, k);
        const float decay = constants[materials[n]].x, gain = constants[materials[n]].y;
        ex[n] = decay * ex[n] + gain * (hz[n] - hz[at(i, j - 1, k)] - hy[n] + hy[at(i, j, k - 1)]);
        ey[n] = decay * ey[n] + gain * (hx[n] - hx[at(i, j, k - 1)] - hz[n] + hz[at(i - 1, j, k)]);
        ez[n] = decay * ez[n] + gain * (hy[n] - hy[at(i - 1, j, k)] - hx[n] + hx[at(i, j - 1, k)]);
    }
}

__device__ float cubic_spline(float q)
{
    if (q < 0.5f)
        return 1.0f + 6.0f * q * q * (q - 1.0f);
    return 2.0f * (1.0f - q) * (1.0f - q) * (1.0f - q);
}

// The particles are sorted by cell, and `side` is a power of two.
extern "C" __global__ void particle_density(const float4 *__restrict__ particles,
                                            const int *__restrict__ cell_starts, float *densities,
                                            float *pressures, float radius, float rest_density,
                                            float stiffness, int side, int count)
{
    const int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= count)
        return;
    const Vec3 own = {particles[id].x, particles[id].y, particles[id].z};
    const int3 home =
        make_int3(floorf(own.x / radius), floorf(own.y / radius), floorf(own.z / radius));
    auto wrap = [=](int coordinate) { return coordinate & (side - 1); };
    float density = 0.0f;
    for (int dz = -1; dz <= 1; dz++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                int cell =
                    (wrap(home.z + dz) * side + wrap(home.y + dy)) * side + wrap(home.x + dx);
                for (int j = cell_starts[cell]; j < cell_starts[cell + 1]; j++) {
                    float4 other = particles[j];
                    float squared = (own - Vec3{other.x, other.y, other.z}).squared();
                    if (squared < radius * radius)
                        density += other.w * cubic_spline(sqrtf(squared) / radius);
                }
            }
    density *= 8.0f / (3.14159265f * radius * radius * radius);
    densities[id] = density;
    pressures[id] = fmaxf(stiffness * (density - rest_density), 0.0f);
}

__constant__ int2 SPRINGS[12] = {{1, 0},  {-1, 0},  {0, 1}, {0, -1}, {1, 1}, {-1, 1},
                                 {1, -1}, {-1, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}};

extern "C" __global__ void step_cloth(const Vec3 *current, const Vec3 *previous, Vec3 *next,
                                      int columns, int rows, float spacing, float stiffness,
                                      float dt, float ball_radius)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= columns || y >= rows)
        return;
    const int id = y * columns + x;
    const Vec3 position = current[id];
    if (y == 0 && (x == 0 || x == columns - 1)) {
        next[id] = position;
        return;
    }
    Vec3 force = {0.0f, -9.81f, 0.0f};
    for (const int2 &spring : SPRINGS) {
        const int u = x + spring.x, v = y + spring.y;
        if (u < 0 || u >= columns || v < 0 || v >= rows)
            continue;
        const Vec3 span = current[v * columns + u] - position;
        const float rest = spacing * sqrtf(spring.x * spring.x + spring.y * spring.y);
        force = force + span * (stiffness * (1.0f - rest * rsqrtf(span.squared() + 1e-12f)));
    }
    Vec3 moved = position + (position - previous[id]) * 0.99f + force * (dt * dt);
    if (moved.squared() < ball_radius * ball_radius)
        moved = moved * (ball_radius / sqrtf(moved.squared()));
    next[id] = moved;
}
