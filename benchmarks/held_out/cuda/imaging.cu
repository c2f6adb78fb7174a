// A camera's pipeline: demosaicing, denoising and a change of perspective.

#include <stdint.h>

template <typename T> __device__ T clamp(T value, T low, T high)
{
    return min(max(value, low), high);
}

template <typename T> struct Image {
    T *data;
    size_t pitch;

    __device__ T &operator()(int x, int y) const
    {
        return ((T *)((char *)data + y * pitch))[x];
    }
};

// The two bits of `phase` say where the red sample is in each square of four.
extern "C" __global__ void demosaic(const uint16_t *raw, uchar4 *rgba, int width, int height,
                                    int phase, int shift)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    auto at = [=](int dx, int dy) -> int { return raw[(y + dy) * width + x + dx]; };
    int centre = at(0, 0);
    int across = (at(-1, 0) + at(1, 0) + 1) / 2, down = (at(0, -1) + at(0, 1) + 1) / 2;
    int diagonal = (at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1) + 2) / 4;
    int smoother = abs(at(-1, 0) - at(1, 0)) < abs(at(0, -1) - at(0, 1)) ? across : down;
    int3 colour;
    switch (((y & 1) * 2 + (x & 1)) ^ (phase & 3)) {
    case 0: colour = make_int3(centre, smoother, diagonal); break;
    case 1: colour = make_int3(across, centre, down); break;
    case 2: colour = make_int3(down, centre, across); break;
    default: colour = make_int3(diagonal, smoother, centre); break;
    }
    auto narrow = [=](int value) { return min(value >> shift, 255); };
    rgba[y * width + x] = make_uchar4(narrow(colour.x), narrow(colour.y), narrow(colour.z), 255);
}

constexpr int TILE = 16, RADIUS = 3, APRON = TILE + 2 * RADIUS;

extern "C" __global__ void bilateral(const float *input, float *output, int width, int height,
                                     float sigma_space, float sigma_range)
{
    __shared__ float tile[APRON][APRON + 1];
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int j = threadIdx.y; j < APRON; j += blockDim.y)
        for (int i = threadIdx.x; i < APRON; i += blockDim.x)
            tile[j][i] = input[clamp(top + j - RADIUS, 0, height - 1) * width +
                               clamp(left + i - RADIUS, 0, width - 1)];
    __syncthreads();

    const int tx = threadIdx.x, ty = threadIdx.y;
    if (tx >= TILE || ty >= TILE || left + tx >= width || top + ty >= height)
        return;
    const float space = -0.5f / (sigma_space * sigma_space);
    const float range = -0.5f / (sigma_range * sigma_range);
    const float centre = tile[ty + RADIUS][tx + RADIUS];
    float sum = 0.0f, total = 0.0f;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
            float value = tile[ty + RADIUS + dy][tx + RADIUS + dx], step = value - centre;
            float weight = __expf((dx * dx + dy * dy) * space + step * step * range);
            sum += weight * value;
            total += weight;
        }
    output[(top + ty) * width + left + tx] = sum / total;
}

enum Border { BLACK, REPLICATE, WRAP };

__device__ float3 fetch(Image<const uchar3> image, int x, int y, int width, int height,
                        Border border)
{
    if (border == REPLICATE) {
        x = clamp(x, 0, width - 1);
        y = clamp(y, 0, height - 1);
    } else if (border == WRAP) {
        x = (x % width + width) % width;
        y = (y % height + height) % height;
    } else if (x < 0 || y < 0 || x >= width || y >= height) {
        return make_float3(0, 0, 0);
    }
    uchar3 pixel = image(x, y);
    return make_float3(pixel.x, pixel.y, pixel.z);
}

__device__ float3 mix(float3 a, float3 b, float t)
{
    return make_float3(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z));
}

extern "C" __global__ void warp_perspective(const uchar3 *source, uchar3 *target, const float *m,
                                            size_t pitch, int width, int height, int border)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float w = 1.0f / (m[6] * x + m[7] * y + m[8]);
    float u = (m[0] * x + m[1] * y + m[2]) * w, v = (m[3] * x + m[4] * y + m[5]) * w;
    int x0 = __float2int_rd(u), y0 = __float2int_rd(v);
    auto at = [&](int dx, int dy) {
        return fetch({source, pitch}, x0 + dx, y0 + dy, width, height, Border(border));
    };
    float3 c = mix(mix(at(0, 0), at(1, 0), u - x0), mix(at(0, 1), at(1, 1), u - x0), v - y0);
    Image<uchar3>{target, pitch}(x, y) = make_uchar3(c.x + 0.5f, c.y + 0.5f, c.z + 0.5f);
}
