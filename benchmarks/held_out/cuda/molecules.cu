// Molecular dynamics: pair forces from neighbour lists, bond angles, and charges spread on a mesh.

struct Box {
    float3 side, inverse;

    __device__ float3 nearest_image(float4 a, float4 b) const
    {
        float3 d = {a.x - b.x, a.y - b.y, a.z - b.z};
        d.x -= side.x * rintf(d.x * inverse.x);
        d.y -= side.y * rintf(d.y * inverse.y);
        d.z -= side.z * rintf(d.z * inverse.z);
        return d;
    }
};

static __device__ float dot(const float3 &a, const float3 &b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

extern "C" __global__ void lennard_jones(const float4 *__restrict__ atoms, const int *neighbours,
                                         const int *counts, float4 *forces, Box box, float cutoff,
                                         int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float4 self = atoms[i], force = {};
    for (int k = 0; k < counts[i]; k++) {
        float3 d = box.nearest_image(self, atoms[neighbours[k * n + i]]);
        float squared = dot(d, d);
        if (squared > cutoff * cutoff || squared == 0)
            continue;
        float r2 = 1 / squared, r6 = r2 * r2 * r2, scale = r2 * r6 * (48 * r6 - 24);
        force.x += scale * d.x;
        force.y += scale * d.y;
        force.z += scale * d.z;
        force.w += 4 * r6 * (r6 - 1);
    }
    forces[i] = force;
}

extern "C" __global__ void bond_angles(const float4 *atoms, const int3 *angles, float *energies,
                                       Box box, float stiffness, float rest, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        auto [a, b, c] = angles[i];
        float3 u = box.nearest_image(atoms[a], atoms[b]), v = box.nearest_image(atoms[c], atoms[b]);
        float cosine = dot(u, v) * rsqrtf(dot(u, u) * dot(v, v) + 1e-12f);
        float bend = acosf(fminf(fmaxf(cosine, -1), 1)) - rest;
        energies[i] = 0.5f * stiffness * bend * bend;
    }
}

template <int ORDER> static __device__ void b_spline(float t, float (&weights)[ORDER])
{
    weights[0] = 1 - t;
    weights[1] = t;
    for (int k = 3; k <= ORDER; k++) {
        float scale = 1.0f / (k - 1);
        weights[k - 1] = scale * t * weights[k - 2];
        for (int j = 1; j < k - 1; j++)
            weights[k - j - 1] =
                scale * ((t + j) * weights[k - j - 2] + (k - j - t) * weights[k - j - 1]);
        weights[0] *= scale * (1 - t);
    }
}

extern "C" __global__ void spread_charges(const float4 *atoms, int *mesh, int n)
{
    constexpr int ORDER = 4, SIDE = 16;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float4 atom = atoms[i];
    float position[3] = {atom.x, atom.y, atom.z}, weights[3][ORDER];
    int cell[3];
    for (int axis = 0; axis < 3; axis++) {
        float scaled = (position[axis] - floorf(position[axis])) * SIDE;
        cell[axis] = int(scaled);
        b_spline(scaled - cell[axis], weights[axis]);
    }
    for (int x = 0; x < ORDER; x++)
        for (int y = 0; y < ORDER; y++)
            for (int z = 0; z < ORDER; z++) {
                int index = ((cell[0] + x) % SIDE * SIDE + (cell[1] + y) % SIDE) * SIDE +
                            (cell[2] + z) % SIDE;
                float share = atom.w * weights[0][x] * weights[1][y] * weights[2][z];
                atomicAdd(&mesh[index], __float2int_rn(share * 65536));
            }
}
