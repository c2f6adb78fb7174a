// Machine learning: convolution, nearest neighbours, decision forests, embeddings and box overlap.

#include <cuda_fp16.h>

extern "C" __global__ void depthwise(const float *__restrict__ input,
                                     const float *__restrict__ filters, float *__restrict__ output,
                                     int channels, int height, int width, bool rectifies)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= channels * height * width)
        return;
    int x = id % width, y = id / width % height, channel = id / width / height;
    float sum = 0;
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++) {
            int row = y + i - 2, column = x + j - 2;
            if (row >= 0 && row < height && column >= 0 && column < width)
                sum += input[(channel * height + row) * width + column] *
                       filters[channel * 25 + i * 5 + j];
        }
    output[id] = rectifies ? fmaxf(sum, 0) : sum;
}

template <int K> struct Nearest {
    struct Entry {
        float distance = INFINITY;
        int index = -1;
    } entries[K];

    __device__ void offer(Entry entry)
    {
#pragma unroll
        for (Entry &each : entries)
            if (entry.distance < each.distance) {
                Entry displaced = each;
                each = entry;
                entry = displaced;
            }
    }
};

extern "C" __global__ void nearest_neighbours(const float *queries, const float *points,
                                              int *result, int dimensions, int count, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    Nearest<6> nearest;
    for (int point = 0; point < count; point++) {
        float sum = 0;
        for (int d = 0; d < dimensions; d++) {
            float difference = queries[d * n + id] - points[point * dimensions + d];
            sum += difference * difference;
        }
        nearest.offer({sum, point});
    }
    for (int k = 0; k < 6; k++)
        result[id * 6 + k] = nearest.entries[k].index;
}

struct Node {
    float threshold;
    unsigned feature : 4, missing_goes_right : 1, is_leaf : 1;
};

extern "C" __global__ void forest(const Node *nodes, const float *rows, float *predictions,
                                  int trees, int n)
{
    constexpr int NODES = 63;
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    predictions[id] = 0;
    for (int tree = 0; tree < trees; tree++) {
        int index = 0;
        Node node = nodes[tree * NODES];
        while (!node.is_leaf && index < NODES / 2) {
            float value = rows[id * 16 + node.feature];
            index =
                2 * index + 1 + (isnan(value) ? node.missing_goes_right : value > node.threshold);
            node = nodes[tree * NODES + index];
        }
        predictions[id] += node.threshold;
    }
}

template <typename T, int N> struct alignas(sizeof(T) * N) Pack {
    T values[N];
};

extern "C" __global__ void embedding_bag(const Pack<half, 8> *table, const int64_t *indices,
                                         Pack<half, 8> *output, int64_t packs, int64_t bag,
                                         bool averages)
{
    for (int64_t column = threadIdx.x; column < packs; column += blockDim.x) {
        float sums[8] = {};
        for (int64_t i = blockIdx.x * bag; i < (blockIdx.x + 1) * bag; i++) {
            Pack<half, 8> pack = table[indices[i] * packs + column];
            for (int k = 0; k < 8; k++)
                sums[k] += __half2float(pack.values[k]);
        }
        Pack<half, 8> result;
        for (int k = 0; k < 8; k++)
            result.values[k] = __float2half(averages ? sums[k] / bag : sums[k]);
        output[blockIdx.x * packs + column] = result;
    }
}

static __device__ float overlap(const float *a, const float *b)
{
    float width = fmaxf(fminf(a[2], b[2]) - fmaxf(a[0], b[0]), 0);
    float height = fmaxf(fminf(a[3], b[3]) - fmaxf(a[1], b[1]), 0);
    float areas = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]);
    return width * height / (areas - width * height);
}

extern "C" __global__ void __launch_bounds__(64)
    suppress_boxes(const float *boxes, unsigned long long *masks, float threshold, int n)
{
    __shared__ float others[64 * 4];
    int count = min(n - int(blockIdx.y) * 64, 64), own = blockIdx.x * 64 + threadIdx.x;
    if (int(threadIdx.x) < count)
        for (int k = 0; k < 4; k++)
            others[threadIdx.x * 4 + k] = boxes[(blockIdx.y * 64 + threadIdx.x) * 4 + k];
    __syncthreads();
    if (own >= n)
        return;
    unsigned long long mask = 0;
    for (int i = blockIdx.x == blockIdx.y ? threadIdx.x + 1 : 0; i < count; i++)
        if (overlap(boxes + own * 4, others + i * 4) > threshold)
            mask |= 1ull << i;
    masks[own * gridDim.y + blockIdx.y] = mask;
}
