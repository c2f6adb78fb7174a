// Image processing: a median filter, stereo matching, a block DCT and corner detection.

#include <stdint.h>

template <typename T> struct Image {
    T *pixels;
    int width, height;

    __device__ T &at(int x, int y) const
    {
        return pixels[y * width + x];
    }
    __device__ T clamped(int x, int y) const
    {
        return at(min(max(x, 0), width - 1), min(max(y, 0), height - 1));
    }
};

template <typename T> static __device__ void order(T &low, T &high)
{
    if (high < low) {
        T old = low;
        low = high;
        high = old;
    }
}

extern "C" __global__ void median(uint8_t *from, uint8_t *to, int width, int height)
{
    Image<uint8_t> input{from, width, height}, output{to, width, height};
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    uint8_t window[9];
    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            window[count++] = input.clamped(x + dx, y + dy);
    for (int i = 0; i < 5; i++)
        for (int j = i + 1; j < 9; j++)
            order(window[i], window[j]);
    output.at(x, y) = window[4];
}

extern "C" __global__ void disparity(const uint64_t *left, const uint64_t *right, uint16_t *result,
                                     int width, int height, int range)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    struct Match {
        int cost, shift;
    } best = {INT32_MAX, 0}, second = best;
    for (int shift = 0; shift < range && shift <= x; shift++) {
        Match match = {__popcll(left[y * width + x] ^ right[y * width + x - shift]), shift};
        second = match.cost < best.cost ? best : match.cost < second.cost ? match : second;
        best = match.cost < best.cost ? match : best;
    }
    result[y * width + x] = best.cost < second.cost - 2 ? best.shift : UINT16_MAX;
}

static __device__ void dct8(float *values, int stride)
{
    const float cosines[9] = {1,          0.9807853f, 0.9238795f, 0.8314696f, 0.7071068f,
                              0.5555702f, 0.3826834f, 0.1950903f, 0};
    float sums[8] = {};
    for (int k = 0; k < 8; k++)
        for (int i = 0; i < 8; i++) {
            int angle = (2 * i + 1) * k % 32;
            angle = angle > 16 ? 32 - angle : angle;
            sums[k] += values[i * stride] * (angle > 8 ? -cosines[16 - angle] : cosines[angle]);
        }
    for (int k = 0; k < 8; k++)
        values[k * stride] = sums[k] * (k ? 0.5f : 0.3535534f);
}

extern "C" __global__ void __launch_bounds__(64)
    block_dct(const uint8_t *pixels, const float *quanta, int16_t *coefficients)
{
    __shared__ float tiles[8][8][9];
    int tile = threadIdx.x / 8, line = threadIdx.x % 8, first = (blockIdx.x * 64 + threadIdx.x) * 8;
    for (int i = 0; i < 8; i++)
        tiles[tile][line][i] = pixels[first + i] - 128;
    dct8(tiles[tile][line], 1);
    __syncthreads();
    dct8(&tiles[tile][0][line], 9);
    __syncthreads();
    for (int i = 0; i < 8; i++)
        coefficients[first + i] = __float2int_rn(tiles[tile][line][i] * quanta[line * 8 + i]);
}

extern "C" __global__ void corners(uint8_t *pixels, int *scores, int width, int height, int margin)
{
    static constexpr int8_t ring[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    Image<uint8_t> image{pixels, width, height};
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int centre = image.at(x, y), score = 0;
    unsigned brighter = 0, darker = 0;
#pragma unroll
    for (int i = 0; i < 16; i++) {
        int difference = image.clamped(x + ring[i], y + ring[(i + 4) % 16]) - centre;
        brighter |= (difference > margin) << i;
        darker |= (difference < -margin) << i;
        score += abs(difference);
    }
    auto has_arc = [](unsigned bits) {
        bits |= bits << 16;
        for (int i = 0; i < 8; i++)
            bits &= bits >> 1;
        return bits != 0;
    };
    scores[y * width + x] = has_arc(brighter) || has_arc(darker) ? score : 0;
}
