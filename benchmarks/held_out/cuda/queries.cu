// A column store: LIKE on strings, a Bloom filter before a join, and a filtered aggregate.

#include <stdint.h>

struct Text {
    const char *data;
    int size;

    __device__ char folded(int i, bool ignores_case) const
    {
        char c = data[i];
        return ignores_case && c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }
};

__device__ bool is_like(Text text, Text pattern, bool ignores_case)
{
    int t = 0, p = 0, wildcard = -1, resume = 0;
    while (t < text.size) {
        if (p < pattern.size && pattern.data[p] == '%') {
            wildcard = p++;
            resume = t;
        } else if (p < pattern.size &&
                   (pattern.data[p] == '_' ||
                    pattern.folded(p, ignores_case) == text.folded(t, ignores_case))) {
            p++;
            t++;
        } else if (wildcard >= 0) {
            p = wildcard + 1;
            t = ++resume;
        } else {
            return false;
        }
    }
    while (p < pattern.size && pattern.data[p] == '%')
        p++;
    return p == pattern.size;
}

extern "C" __global__ void like(const char *characters, const int *offsets, const uint32_t *valid,
                                const char *pattern, bool *matches, int pattern_size, int rows,
                                bool ignores_case)
{
    for (int row = blockIdx.x * blockDim.x + threadIdx.x; row < rows;
         row += blockDim.x * gridDim.x) {
        Text text = {characters + offsets[row], offsets[row + 1] - offsets[row]};
        bool is_null = valid && !(valid[row / 32] >> (row % 32) & 1);
        matches[row] = !is_null && is_like(text, {pattern, pattern_size}, ignores_case);
    }
}

__device__ uint64_t scramble(uint64_t key)
{
    key = (key ^ key >> 32) * 0xd6e8feb86659fd93ull;
    key = (key ^ key >> 32) * 0xd6e8feb86659fd93ull;
    return key ^ key >> 32;
}

extern "C" __global__ void probe_bloom(const int64_t *__restrict__ keys,
                                       const uint32_t *__restrict__ filter, uint32_t *selection,
                                       size_t bits, int hashes, size_t rows)
{
    const size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    bool found = row < rows;
    if (found) {
        const uint64_t hash = scramble(keys[row]), step = hash >> 32 | 1;
        for (int i = 0; i < hashes; i++) {
            size_t bit = (hash + i * step) % bits;
            if (!(filter[bit / 32] & 1u << bit % 32)) {
                found = false;
                break;
            }
        }
    }
    const uint32_t word = __ballot_sync(0xffffffff, found);
    if (row % 32 == 0 && row < rows)
        selection[row / 32] = word;
}

struct Totals {
    unsigned long long revenue, quantity;
    unsigned count;
    int dearest;
};

extern "C" __global__ void summarise_sales(const int *days, const int *prices,
                                           const uint8_t *discounts, const int16_t *quantities,
                                           const uint8_t *regions, Totals *result, int last_day,
                                           int64_t rows)
{
    constexpr int REGIONS = 8;
    __shared__ Totals totals[REGIONS];
    if (threadIdx.x < REGIONS)
        totals[threadIdx.x] = {};
    __syncthreads();
    for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < rows; i += blockDim.x * gridDim.x) {
        if (days[i] > last_day || quantities[i] <= 0)
            continue;
        Totals &group = totals[regions[i] % REGIONS];
        atomicAdd(&group.revenue, int64_t(prices[i]) * quantities[i] * (100 - discounts[i]) / 100);
        atomicAdd(&group.quantity, quantities[i]);
        atomicAdd(&group.count, 1);
        atomicMax(&group.dearest, prices[i]);
    }
    __syncthreads();
    if (threadIdx.x < REGIONS && totals[threadIdx.x].count) {
        const Totals own = totals[threadIdx.x];
        atomicAdd(&result[threadIdx.x].revenue, own.revenue);
        atomicAdd(&result[threadIdx.x].quantity, own.quantity);
        atomicAdd(&result[threadIdx.x].count, own.count);
        atomicMax(&result[threadIdx.x].dearest, own.dearest);
    }
}
