// Video coding: deblocking, deinterlacing and the choice of an intra prediction.

#include <limits.h>
#include <stdint.h>

__device__ __forceinline__ int clip(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

// A thread filters one line across one edge between blocks of 8 by 8.
extern "C" __global__ void deblock(uint8_t *luma, const uint8_t *strengths, int stride, int edges,
                                   int lines, int alpha, int beta, bool vertical)
{
    int line = blockIdx.x * blockDim.x + threadIdx.x;
    int edge = blockIdx.y * blockDim.y + threadIdx.y;
    if (line >= lines || edge >= edges)
        return;
    int strength = strengths[edge * (lines / 4) + line / 4];
    if (strength == 0)
        return;
    int step = vertical ? 1 : stride;
    uint8_t *pixel = luma + (edge + 1) * 8 * step + line * (vertical ? stride : 1);
    int p[3], q[3];
    for (int i = 0; i < 3; i++) {
        p[i] = pixel[-(i + 1) * step];
        q[i] = pixel[i * step];
    }
    if (abs(p[0] - q[0]) >= alpha || abs(p[1] - p[0]) >= beta || abs(q[1] - q[0]) >= beta)
        return;
    if (strength >= 4) {
        pixel[-2 * step] = (p[2] + p[1] + p[0] + q[0] + 2) >> 2;
        pixel[-step] = (p[2] + 2 * (p[1] + p[0] + q[0]) + q[1] + 4) >> 3;
        pixel[0] = (q[2] + 2 * (q[1] + q[0] + p[0]) + p[1] + 4) >> 3;
        pixel[step] = (q[2] + q[1] + q[0] + p[0] + 2) >> 2;
    } else {
        int limit = strength + (abs(p[2] - p[0]) < beta) + (abs(q[2] - q[0]) < beta);
        int delta = clip(((q[0] - p[0]) * 4 + p[1] - q[1] + 4) >> 3, -limit, limit);
        pixel[-step] = clip(p[0] + delta, 0, 255);
        pixel[0] = clip(q[0] - delta, 0, 255);
    }
}

// Interpolates along the best edge, but stays near the neighbouring frames where nothing moves.
template <typename Pixel>
__global__ void deinterlace(const Pixel *previous, const Pixel *current, const Pixel *next,
                            Pixel *output, int width, int height, int parity)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const int at = y * width + x;
    if ((y & 1) == parity || y == 0 || y == height - 1 || x < 3 || x >= width - 3) {
        output[at] = current[at];
        return;
    }
    const Pixel *above = current + at - width, *below = current + at + width;
    int least = INT_MAX, spatial = 0;
    for (int slope = -2; slope <= 2; slope++) {
        int cost = abs(slope);
        for (int i = -1; i <= 1; i++)
            cost += abs(above[i + slope] - below[i - slope]);
        if (cost < least) {
            least = cost;
            spatial = (above[slope] + below[-slope] + 1) >> 1;
        }
    }
    const int temporal = (previous[at] + next[at] + 1) >> 1;
    const int motion = abs(previous[at] - next[at]) / 2;
    output[at] = clip(spatial, temporal - motion, temporal + motion);
}

template __global__ void deinterlace<uint16_t>(const uint16_t *, const uint16_t *, const uint16_t *,
                                               uint16_t *, int, int, int);

__device__ void hadamard(int &a, int &b, int &c, int &d)
{
    int s0 = a + b, d0 = a - b, s1 = c + d, d1 = c - d;
    a = s0 + s1;
    b = d0 + d1;
    c = s0 - s1;
    d = d0 - d1;
}

template <typename Predictor>
__device__ int transformed_cost(const uint8_t *block, int stride, Predictor predict)
{
    int r[4][4], sum = 0;
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++)
            r[y][x] = block[y * stride + x] - predict(x, y);
        hadamard(r[y][0], r[y][1], r[y][2], r[y][3]);
    }
    for (int x = 0; x < 4; x++) {
        hadamard(r[0][x], r[1][x], r[2][x], r[3][x]);
        sum += abs(r[0][x]) + abs(r[1][x]) + abs(r[2][x]) + abs(r[3][x]);
    }
    return sum / 2;
}

extern "C" __global__ void choose_intra_mode(const uint8_t *__restrict__ frame, uint8_t *modes,
                                             uint16_t *costs, int stride, int columns, int rows)
{
    int bx = blockIdx.x * blockDim.x + threadIdx.x, by = blockIdx.y * blockDim.y + threadIdx.y;
    if (bx >= columns || by >= rows)
        return;
    const uint8_t *block = frame + 4 * by * stride + 4 * bx;
    uint8_t top[4], left[4];
    int mean = 4;
    for (int i = 0; i < 4; i++) {
        top[i] = by > 0 ? block[i - stride] : 128;
        left[i] = bx > 0 ? block[i * stride - 1] : 128;
        mean += top[i] + left[i];
    }
    const int candidates[] = {
        transformed_cost(block, stride, [&](int x, int) { return top[x]; }),
        transformed_cost(block, stride, [&](int, int y) { return left[y]; }),
        transformed_cost(block, stride, [&](int, int) { return mean >> 3; }),
    };
    int best = 0;
    for (int mode = 1; mode < 3; mode++)
        if (candidates[mode] < candidates[best])
            best = mode;
    modes[by * columns + bx] = best;
    costs[by * columns + bx] = candidates[best];
}
