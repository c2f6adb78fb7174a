// Bioinformatics: local alignment, bit-parallel edit distance, minimisers and Viterbi decoding.

#include <stdint.h>

struct Scoring {
    int match, mismatch, open, extend;
};

extern "C" __global__ void smith_waterman(const char *queries, const char *subject, int *scores,
                                          Scoring scoring, int length, int n)
{
    constexpr int QUERY = 12;
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    char query[QUERY];
    memcpy(query, queries + id * QUERY, QUERY);
    int row[QUERY] = {}, gaps[QUERY] = {}, best = 0;
    for (int j = 0; j < length; j++) {
        int diagonal = 0, left = 0, gap = 0;
#pragma unroll
        for (int i = 0; i < QUERY; i++) {
            gaps[i] = max(gaps[i] - scoring.extend, row[i] - scoring.open);
            gap = max(gap - scoring.extend, left - scoring.open);
            int aligned = diagonal + (query[i] == subject[j] ? scoring.match : -scoring.mismatch);
            diagonal = row[i];
            left = row[i] = max(max(aligned, 0), max(gap, gaps[i]));
            best = max(best, left);
        }
    }
    scores[id] = best;
}

extern "C" __global__ void edit_distance(const uint64_t *patterns, const uint8_t *text,
                                         int *distances, int length, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    uint64_t plus = ~0ull, minus = 0;
    int distance = 64;
    for (const uint8_t *base = text, *end = text + length; base < end; ++base) {
        uint64_t equal = patterns[id * 4 + (*base & 3)];
        uint64_t same = (((equal & plus) + plus) ^ plus) | equal | minus;
        uint64_t up = minus | ~(same | plus), down = plus & same;
        distance += int(up >> 63) - int(down >> 63);
        up = up << 1 | 1;
        plus = down << 1 | ~(same | up);
        minus = up & same;
    }
    distances[id] = distance;
}

class Kmer
{
    uint64_t forward = 0, reverse = 0;
    int k;

  public:
    __device__ explicit Kmer(int k) : k(k)
    {
    }

    __device__ void push(unsigned base)
    {
        forward = (forward << 2 | base) & ((1ull << 2 * k) - 1);
        reverse = reverse >> 2 | uint64_t(3 - base) << 2 * (k - 1);
    }

    __device__ uint64_t hash() const
    {
        uint64_t key = (forward < reverse ? forward : reverse) * 0x9e3779b97f4a7c15ull;
        return key ^ key >> 29;
    }
};

extern "C" __global__ void minimisers(const uint32_t *packed, uint64_t *result, int window, int n)
{
    size_t id = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    Kmer kmer(21);
    uint64_t least = UINT64_MAX;
    for (size_t i = id; i < id + window + 20; i++) {
        kmer.push(packed[i / 16] >> i % 16 * 2 & 3);
        if (i >= id + 20 && kmer.hash() < least)
            least = kmer.hash();
    }
    result[id] = least;
}

extern "C" __global__ void viterbi(const float *transitions, const float *emissions,
                                   const uint8_t *symbols, uint32_t *trace, int length, int n)
{
    constexpr int STATES = 6;
    __shared__ float moves[STATES][STATES];
    for (int i = threadIdx.x; i < STATES * STATES; i += blockDim.x)
        moves[i / STATES][i % STATES] = transitions[i];
    __syncthreads();
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    float scores[2][STATES] = {};
    for (int t = 0; id < n && t < length; t++) {
        uint32_t origins = 0;
        for (int to = 0; to < STATES; to++) {
            int origin = 0;
            float best = -INFINITY;
            for (int from = 0; from < STATES; from++)
                if (float score = scores[0][from] + moves[from][to]; score > best)
                    best = score, origin = from;
            scores[1][to] = best + emissions[symbols[t * n + id] * STATES + to];
            origins |= origin << 4 * to;
        }
        memcpy(scores[0], scores[1], sizeof scores[0]);
        trace[t * n + id] = origins;
    }
}
