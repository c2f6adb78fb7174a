// Graphs: ranking, colouring and shortest paths between all pairs.

#include <cooperative_groups.h>
#include <stdint.h>

namespace cg = cooperative_groups;

// Eight threads share the incoming edges of a vertex.
extern "C" __global__ void page_rank(const int *__restrict__ offsets,
                                     const int *__restrict__ sources,
                                     const int *__restrict__ degrees, const float *ranks,
                                     float *updated, float *change, float damping, int vertices)
{
    auto group = cg::tiled_partition<8>(cg::this_thread_block());
    const int groups = gridDim.x * blockDim.x / group.size();
    float moved = 0.0f;
    for (int v = (blockIdx.x * blockDim.x + threadIdx.x) / group.size(); v < vertices;
         v += groups) {
        float sum = 0.0f;
        for (int e = offsets[v] + group.thread_rank(); e < offsets[v + 1]; e += group.size()) {
            int u = sources[e];
            sum += ranks[u] / max(degrees[u], 1);
        }
        for (int delta = group.size() / 2; delta > 0; delta /= 2)
            sum += group.shfl_down(sum, delta);
        if (group.thread_rank() == 0) {
            updated[v] = (1.0f - damping) / vertices + damping * sum;
            moved += fabsf(updated[v] - ranks[v]);
        }
    }
    if (moved > 0.0f)
        atomicAdd(change, moved);
}

__device__ uint32_t priority(uint32_t vertex, uint32_t round)
{
    uint32_t x = (vertex + round) * 0x9e3779b1u;
    return (x ^ x >> 15) * 0x85ebca6bu;
}

// A vertex that outranks its uncoloured neighbours takes the first free colour. Zero is no colour.
extern "C" __global__ void colour_vertices(const unsigned *offsets, const unsigned *neighbours,
                                           const int *colours, int *chosen, unsigned *remaining,
                                           unsigned round, unsigned vertices)
{
    unsigned v = blockIdx.x * blockDim.x + threadIdx.x;
    bool waits = false;
    if (v < vertices) {
        int colour = colours[v];
        if (colour == 0) {
            unsigned long long taken = 1;
            for (unsigned e = offsets[v]; e < offsets[v + 1] && !waits; e++) {
                unsigned u = neighbours[e];
                if (colours[u] != 0)
                    taken |= 1ull << (colours[u] & 63);
                else
                    waits = priority(u, round) > priority(v, round);
            }
            if (!waits)
                colour = __ffsll(~taken) - 1;
        }
        chosen[v] = colour;
    }
    unsigned waiting = __ballot_sync(0xffffffff, waits);
    if (threadIdx.x % warpSize == 0 && waiting)
        atomicAdd(remaining, __popc(waiting));
}

constexpr int SIDE = 16, UNREACHABLE = 1 << 29;

// The last phase of a round of blocked Floyd-Warshall.
extern "C" __global__ void __launch_bounds__(SIDE *SIDE)
    relax_tiles(int *distances, int *via, size_t n, int round)
{
    if (blockIdx.x == round || blockIdx.y == round)
        return;
    __shared__ int to_pivot[SIDE][SIDE], from_pivot[SIDE][SIDE];
    const int tx = threadIdx.x % SIDE, ty = threadIdx.x / SIDE;
    const size_t i = blockIdx.y * SIDE + ty, j = blockIdx.x * SIDE + tx, pivot = round * SIDE;
    to_pivot[ty][tx] = i < n && pivot + tx < n ? distances[i * n + pivot + tx] : UNREACHABLE;
    from_pivot[ty][tx] = j < n && pivot + ty < n ? distances[(pivot + ty) * n + j] : UNREACHABLE;
    __syncthreads();
    if (i >= n || j >= n)
        return;
    int best = distances[i * n + j], through = -1;
    for (int k = 0; k < SIDE; k++) {
        int length = to_pivot[ty][k] + from_pivot[k][tx];
        if (length < best) {
            best = length;
            through = k;
        }
    }
    if (through >= 0) {
        distances[i * n + j] = best;
        via[i * n + j] = pivot + through;
    }
}
