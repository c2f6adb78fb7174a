// Cryptography and coding: the Keccak permutation, a number-theoretic transform and erasure codes.

#include <stdint.h>

static __device__ uint64_t rotate(uint64_t x, int by)
{
    return x << by | x >> (-by & 63);
}

extern "C" __global__ void keccak(uint64_t *states, const uint64_t *round_constants, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    uint64_t a[5][5];
    for (int i = 0; i < 25; i++)
        a[i / 5][i % 5] = states[i * n + id];
#pragma unroll 1
    for (int round = 0; round < 24; round++) {
        uint64_t parity[5];
        for (int x = 0; x < 5; x++)
            parity[x] = a[0][x] ^ a[1][x] ^ a[2][x] ^ a[3][x] ^ a[4][x];
        for (int y = 0; y < 5; y++)
            for (int x = 0; x < 5; x++)
                a[y][x] ^= parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
        uint64_t moving = a[0][1];
#pragma unroll
        for (int t = 0, x = 1, y = 0; t < 24; t++) {
            int next = (2 * x + 3 * y) % 5;
            x = y, y = next;
            uint64_t displaced = a[y][x];
            a[y][x] = rotate(moving, (t + 1) * (t + 2) / 2 % 64);
            moving = displaced;
        }
        for (auto &row : a) {
            uint64_t old[5];
            memcpy(old, row, sizeof old);
            for (int x = 0; x < 5; x++)
                row[x] ^= ~old[(x + 1) % 5] & old[(x + 2) % 5];
        }
        a[0][0] ^= round_constants[round];
    }
    for (int i = 0; i < 25; i++)
        states[i * n + id] = a[i / 5][i % 5];
}

// A residue in Montgomery's form.
struct Residue {
    static constexpr uint32_t PRIME = 0x78000001, NEGATED_INVERSE = 0x77ffffff;
    uint32_t value;

    static __device__ Residue reduced(uint32_t x)
    {
        return {x >= PRIME ? x - PRIME : x};
    }
    __device__ Residue operator+(Residue b) const
    {
        return reduced(value + b.value);
    }
    __device__ Residue operator-(Residue b) const
    {
        return reduced(value + PRIME - b.value);
    }
    __device__ Residue operator*(Residue b) const
    {
        uint64_t product = uint64_t(value) * b.value;
        return reduced((product + uint64_t(uint32_t(product) * NEGATED_INVERSE) * PRIME) >> 32);
    }
};

extern "C" __global__ void __launch_bounds__(128) ntt(Residue *data, const Residue *twiddles)
{
    constexpr int SIZE = 512;
    __shared__ Residue values[SIZE];
    data += blockIdx.x * SIZE;
    for (int i = threadIdx.x; i < SIZE; i += blockDim.x)
        values[__brev(i) >> 23] = data[i];
    for (int half = 1; half < SIZE; half *= 2) {
        __syncthreads();
        for (int i = threadIdx.x; i < SIZE / 2; i += blockDim.x) {
            int offset = i % half, low = (i - offset) * 2 + offset;
            Residue even = values[low], odd = values[low + half] * twiddles[half + offset];
            values[low] = even + odd;
            values[low + half] = even - odd;
        }
    }
    __syncthreads();
    for (int i = threadIdx.x; i < SIZE; i += blockDim.x)
        data[i] = values[i];
}

// Four products in GF(256) at once.
static __device__ uint32_t multiply_bytes(uint32_t bytes, uint8_t factor)
{
    uint32_t product = 0;
    for (int bit = 0; bit < 8; bit++, factor >>= 1) {
        if (factor & 1)
            product ^= bytes;
        bytes = (bytes & 0x7f7f7f7f) << 1 ^ (bytes >> 7 & 0x01010101) * 0x1d;
    }
    return product;
}

extern "C" __global__ void erasure_code(const uint32_t *shards, const uint8_t *matrix,
                                        uint32_t *parity, unsigned shard_count, unsigned words)
{
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < words;
         i += gridDim.x * blockDim.x) {
        uint32_t sums[3] = {};
        for (unsigned shard = 0; shard < shard_count; shard++)
            for (unsigned row = 0; row < 3; row++)
                sums[row] ^=
                    multiply_bytes(shards[shard * words + i], matrix[row * shard_count + shard]);
        for (unsigned row = 0; row < 3; row++)
            parity[row * words + i] = sums[row];
    }
}
