// Signals and states: recursive filters, beam forming, quantum gates and back projection.

#include <cuComplex.h>

struct Biquad {
    float b0, b1, b2, a1, a2;
};

struct Cascade {
    Biquad sections[4];
};

extern "C" __global__ void equalise(const short *input, short *output, Cascade cascade, int frames,
                                    int channels)
{
    int channel = blockIdx.x * blockDim.x + threadIdx.x;
    if (channel >= channels)
        return;
    float delays[4][2] = {};
    for (int frame = 0; frame < frames; frame++) {
        float x = input[frame * channels + channel];
        for (int s = 0; s < 4; s++) {
            const Biquad &f = cascade.sections[s];
            float y = f.b0 * x + delays[s][0];
            delays[s][0] = f.b1 * x - f.a1 * y + delays[s][1];
            delays[s][1] = f.b2 * x - f.a2 * y;
            x = y;
        }
        output[frame * channels + channel] = fminf(fmaxf(x, -32768), 32767);
    }
}

extern "C" __global__ void form_beams(const char2 *voltages, const cuFloatComplex *weights,
                                      float *powers, int antennas, int samples)
{
    constexpr int BEAMS = 4;
    int sample = blockIdx.x * blockDim.x + threadIdx.x;
    cuFloatComplex sums[BEAMS] = {};
#pragma unroll 2
    for (int a = 0; sample < samples && a < antennas; a++) {
        char2 v = voltages[a * samples + sample];
        for (int b = 0; b < BEAMS; b++)
            sums[b] =
                cuCfmaf(make_cuFloatComplex(v.x, v.y), cuConjf(weights[a * BEAMS + b]), sums[b]);
    }
    for (int b = 0; b < BEAMS; b++) {
        float power = sums[b].x * sums[b].x + sums[b].y * sums[b].y;
        for (int distance = 1; distance < 8; distance <<= 1)
            power += __shfl_xor_sync(~0u, power, distance);
        if (sample < samples && sample % 8 == 0)
            powers[sample / 8 * BEAMS + b] = power;
    }
}

static __device__ size_t with_zero_at(size_t index, int bit)
{
    return (index >> bit << (bit + 1)) | (index & ((size_t(1) << bit) - 1));
}

extern "C" __global__ void two_qubit_gate(cuDoubleComplex *state,
                                          const cuDoubleComplex *__restrict__ gate, int low,
                                          size_t groups)
{
    size_t id = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (id >= groups)
        return;
    int qubits[2] = {low & 7, (low & 7) + 1};
    for (int qubit : qubits)
        id = with_zero_at(id, qubit);
    size_t places[4];
    cuDoubleComplex old[4];
    for (int i = 0; i < 4; i++) {
        places[i] = id;
        for (int bit = 0; bit < 2; bit++)
            if (i >> bit & 1)
                places[i] |= size_t(1) << qubits[bit];
        old[i] = state[places[i]];
    }
    for (int i = 0; i < 4; i++) {
        cuDoubleComplex sum = {};
        for (int j = 0; j < 4; j++)
            sum = cuCadd(sum, cuCmul(gate[i * 4 + j], old[j]));
        state[places[i]] = sum;
    }
}

extern "C" __global__ void back_project(const float *sinogram, float *image, int side, int angles)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= side || y >= side)
        return;
    float sum = 0;
    for (int angle = 0; angle < angles; angle++) {
        float sine, cosine;
        sincospif(float(angle) / angles, &sine, &cosine);
        float t = (x - side / 2) * cosine + (y - side / 2) * sine + side / 2;
        if (int bin = floorf(t); bin >= 0 && bin < side - 1)
            sum += sinogram[angle * side + bin] * (bin + 1 - t) +
                   sinogram[angle * side + bin + 1] * (t - bin);
    }
    image[y * side + x] = sum * 3.14159265f / angles;
}
