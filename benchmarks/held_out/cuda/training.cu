// Training a network: the gradients of batch normalisation, a loss and a convolution.

#include <stdint.h>

// A block handles one channel.
extern "C" __global__ void __launch_bounds__(128)
    batch_norm_backward(const float *x, const float *dy, const float *means,
                        const float *inverse_deviations, const float *gamma, float *dx,
                        float *dgamma, float *dbeta, int batch, int plane)
{
    __shared__ float2 sums[128];
    const int c = blockIdx.x, channels = gridDim.x, tid = threadIdx.x;
    const float mean = means[c], inverse = inverse_deviations[c];
    auto for_each_element = [&](auto visit) {
        for (int n = 0; n < batch; n++)
            for (int i = tid; i < plane; i += blockDim.x)
                visit((n * channels + c) * plane + i);
    };

    float2 own = {0.0f, 0.0f};
    for_each_element([&](int at) {
        own.x += dy[at];
        own.y += dy[at] * (x[at] - mean) * inverse;
    });
    sums[tid] = own;
    __syncthreads();
    for (unsigned stride = blockDim.x / 2; stride > 0; stride >>= 1) {
        if (tid < stride) {
            sums[tid].x += sums[tid + stride].x;
            sums[tid].y += sums[tid + stride].y;
        }
        __syncthreads();
    }
    if (tid == 0) {
        dbeta[c] = sums[0].x;
        dgamma[c] = sums[0].y;
    }
    const float share = 1.0f / (batch * plane);
    for_each_element([&](int at) {
        float normalised = (x[at] - mean) * inverse;
        dx[at] = gamma[c] * inverse * (dy[at] - share * (sums[0].x + normalised * sums[0].y));
    });
}

extern "C" __global__ void focal_loss(const float *logits, const int64_t *targets, float *gradient,
                                      float *loss, float alpha, float gamma, int samples,
                                      int classes)
{
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < samples * classes;
         i += blockDim.x * gridDim.x) {
        const int64_t target = targets[i / classes];
        if (target < 0) {
            gradient[i] = 0.0f;
            continue;
        }
        const bool positive = target == i % classes;
        const float z = positive ? logits[i] : -logits[i];
        const float log_p = fminf(z, 0.0f) - log1pf(expf(-fabsf(z)));
        const float p = expf(log_p);
        const float weight = (positive ? alpha : 1.0f - alpha) * powf(1.0f - p, gamma);
        const float slope = weight * (gamma * p * log_p - (1.0f - p));
        gradient[i] = positive ? slope : -slope;
        sum -= weight * log_p;
    }
    atomicAdd(loss, sum / samples);
}

// Adds up the entries of the unfolded matrix that each pixel went into.
extern "C" __global__ void fold_columns(const float *__restrict__ columns,
                                        float *__restrict__ image, int channels, int height,
                                        int width, int size, int pad, int stride)
{
    const int out_height = (height + 2 * pad - size) / stride + 1;
    const int out_width = (width + 2 * pad - size) / stride + 1;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < channels * height * width;
         i += blockDim.x * gridDim.x) {
        const int x = i % width, y = (i / width) % height, c = i / (width * height);
        float sum = 0.0f;
        for (int ky = 0; ky < size; ky++) {
            int top = y + pad - ky;
            if (top < 0 || top % stride != 0 || top / stride >= out_height)
                continue;
            for (int kx = 0; kx < size; kx++) {
                int left = x + pad - kx;
                if (left < 0 || left % stride != 0 || left / stride >= out_width)
                    continue;
                int tap = (c * size + ky) * size + kx;
                sum += columns[(tap * out_height + top / stride) * out_width + left / stride];
            }
        }
        image[i] = sum;
    }
}
