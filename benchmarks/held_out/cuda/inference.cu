// Serving a language model: normalisation, split attention and a causal convolution.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdint.h>

template <typename T, int N> struct alignas(sizeof(T) * N) Pack {
    T values[N];
};

__device__ float warp_sum(float value)
{
    for (int mask = 16; mask > 0; mask >>= 1)
        value += __shfl_xor_sync(0xffffffff, value, mask);
    return value;
}

__device__ float block_sum(float value)
{
    __shared__ float partial[32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    value = warp_sum(value);
    if (lane == 0)
        partial[warp] = value;
    __syncthreads();
    return warp_sum(lane < blockDim.x / 32 ? partial[lane] : 0.0f);
}

extern "C" __global__ void add_rms_norm(half *__restrict__ hidden, half *__restrict__ residual,
                                        const half *__restrict__ weight, float epsilon, int size)
{
    using Vector = Pack<half, 8>;
    const int vectors = size / 8;
    auto *row = reinterpret_cast<Vector *>(hidden) + size_t(blockIdx.x) * vectors;
    auto *skip = reinterpret_cast<Vector *>(residual) + size_t(blockIdx.x) * vectors;
    float squares = 0.0f;
    for (int i = threadIdx.x; i < vectors; i += blockDim.x) {
        Vector x = row[i], sum = skip[i];
#pragma unroll
        for (int j = 0; j < 8; j++) {
            sum.values[j] += x.values[j];
            float value = __half2float(sum.values[j]);
            squares += value * value;
        }
        skip[i] = sum;
    }
    const float scale = rsqrtf(block_sum(squares) / size + epsilon);
    for (int i = threadIdx.x; i < vectors; i += blockDim.x) {
        Vector x = skip[i], w = reinterpret_cast<const Vector *>(weight)[i];
#pragma unroll
        for (int j = 0; j < 8; j++)
            x.values[j] = __float2half(__half2float(x.values[j]) * scale) * w.values[j];
        row[i] = x;
    }
}

// Each split of the keys left an output and the log of its softmax's denominator.
extern "C" __global__ void merge_attention(const __nv_bfloat16 *partial, const float *log_sums,
                                           const int *lengths, __nv_bfloat16 *output,
                                           int split_size, int max_splits, int head_size)
{
    const int head = blockIdx.x, sequence = blockIdx.y;
    const int64_t row = int64_t(sequence) * gridDim.x + head;
    const int splits = min((lengths[sequence] + split_size - 1) / split_size, max_splits);
    log_sums += row * max_splits;
    partial += row * max_splits * head_size;

    float greatest = -INFINITY;
    for (int s = 0; s < splits; s++)
        greatest = fmaxf(greatest, log_sums[s]);
    for (int d = threadIdx.x; d < head_size; d += blockDim.x) {
        float sum = 0.0f, total = 0.0f;
        for (int s = 0; s < splits; s++) {
            float weight = __expf(log_sums[s] - greatest);
            sum += weight * __bfloat162float(partial[s * head_size + d]);
            total += weight;
        }
        output[row * head_size + d] = __float2bfloat16(sum / (total + 1e-6f));
    }
}

template <typename T, int Width>
__global__ void causal_conv(const T *x, const T *weight, const T *bias, T *state, T *y,
                            int channels, int steps, bool has_bias, bool silu)
{
    const int channel = blockIdx.x * blockDim.x + threadIdx.x, batch = blockIdx.y;
    if (channel >= channels)
        return;
    state += (batch * channels + channel) * (Width - 1);
    float taps[Width], window[Width];
    for (int k = 0; k < Width; k++)
        taps[k] = float(weight[channel * Width + k]);
    for (int k = 0; k < Width - 1; k++)
        window[k] = float(state[k]);
    const float offset = has_bias ? float(bias[channel]) : 0.0f;
    for (int t = 0; t < steps; t++) {
        const size_t at = (size_t(batch) * steps + t) * channels + channel;
        window[Width - 1] = float(x[at]);
        float sum = offset;
        for (int k = 0; k < Width; k++)
            sum += taps[k] * window[k];
        y[at] = T(silu ? sum / (1.0f + expf(-sum)) : sum);
        for (int k = 0; k < Width - 1; k++)
            window[k] = window[k + 1];
    }
    for (int k = 0; k < Width - 1; k++)
        state[k] = T(window[k]);
}

template __global__ void causal_conv<half, 4>(const half *, const half *, const half *, half *,
                                              half *, int, int, bool, bool);
