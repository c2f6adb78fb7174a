// Simulation: a finite-volume flux, tridiagonal systems, charged particles and an Ising lattice.

struct State {
    double q[3];

    __device__ double &operator[](int i)
    {
        return q[i];
    }
    __device__ double pressure() const
    {
        return 0.4 * (q[2] - q[1] * q[1] / (2 * q[0]));
    }
    __device__ double speed() const
    {
        return fabs(q[1] / q[0]) + sqrt(fabs(1.4 * pressure() / q[0]));
    }
    __device__ State flux() const
    {
        double u = q[1] / q[0];
        return {q[1], q[1] * u + pressure(), (q[2] + pressure()) * u};
    }
};

static __device__ double minmod(double a, double b)
{
    return a * b <= 0 ? 0 : fabs(a) < fabs(b) ? a : b;
}

extern "C" __global__ void euler_flux(const double *cells, double *fluxes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (i + 2 >= n)
        return;
    State near[4], left, right;
    for (int k = 0; k < 4; k++)
        for (int v = 0; v < 3; v++)
            near[k][v] = cells[v * n + i + k - 1];
    for (int v = 0; v < 3; v++) {
        left[v] = near[1][v] + minmod(near[1][v] - near[0][v], near[2][v] - near[1][v]) / 2;
        right[v] = near[2][v] - minmod(near[2][v] - near[1][v], near[3][v] - near[2][v]) / 2;
    }
    double speed = fmax(left.speed(), right.speed());
    for (int v = 0; v < 3; v++)
        fluxes[v * n + i] = (left.flux()[v] + right.flux()[v] - speed * (right[v] - left[v])) / 2;
}

extern "C" __global__ void thomas(const float *lower, const float *diagonal, float *upper, float *x,
                                  int levels, int n)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= n)
        return;
    auto at = [=](int level) { return size_t(level) * n + column; };
    upper[at(0)] /= diagonal[at(0)];
    x[at(0)] /= diagonal[at(0)];
    for (int k = 1; k < levels; k++) {
        float scale = 1 / (diagonal[at(k)] - lower[at(k)] * upper[at(k - 1)]);
        upper[at(k)] *= scale;
        x[at(k)] = (x[at(k)] - lower[at(k)] * x[at(k - 1)]) * scale;
    }
    for (int k = levels - 2; k >= 0; k--)
        x[at(k)] -= upper[at(k)] * x[at(k + 1)];
}

struct Vector {
    float x, y, z;

    __device__ Vector operator+(const Vector &b) const
    {
        return {x + b.x, y + b.y, z + b.z};
    }
    __device__ Vector operator*(float s) const
    {
        return {x * s, y * s, z * s};
    }
    __device__ Vector &operator+=(const Vector &b)
    {
        return *this = *this + b;
    }
    __device__ Vector cross(const Vector &b) const
    {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
};

struct Particle {
    Vector position, velocity;
};

static __device__ __noinline__ Vector sample(const Vector *field, Vector at)
{
    int x = __float2int_rd(at.x), y = __float2int_rd(at.y);
    float u = at.x - floorf(at.x), v = at.y - floorf(at.y);
    Vector sum = {};
    for (int corner = 0; corner < 4; corner++) {
        unsigned i = corner & 1, j = corner >> 1;
        sum += field[(y + j) % 16 * 16 + (x + i) % 16] * ((i ? u : 1 - u) * (j ? v : 1 - v));
    }
    return sum;
}

extern "C" __global__ void boris_push(Particle *particles, const Vector *electric,
                                      const Vector *magnetic, float dt, int steps, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    Particle p = particles[id];
    while (steps-- > 0) {
        Vector kick = sample(electric, p.position) * (dt / 2);
        Vector t = sample(magnetic, p.position) * (dt / 2), v = p.velocity + kick;
        v += (v + v.cross(t)).cross(t) * (2 / (1 + t.x * t.x + t.y * t.y + t.z * t.z));
        p.velocity = v + kick;
        p.position += p.velocity * dt;
    }
    particles[id] = p;
}

extern "C" __global__ void ising(signed char *spins, const signed char *__restrict__ others,
                                 const float *noise, float beta, long long rows, long long columns,
                                 bool is_black)
{
    long long id = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= rows * columns)
        return;
    int i = id / columns, j = id % columns;
    int up = i > 0 ? i - 1 : rows - 1, down = i + 1 < rows ? i + 1 : 0;
    int side = (i % 2 == is_black ? j + 1 : j + columns - 1) % columns;
    int sum = others[up * columns + j] + others[down * columns + j] + others[i * columns + side] +
              others[id];
    if (noise[id] < expf(-2 * beta * sum * spins[id]))
        spins[id] = -spins[id];
}
