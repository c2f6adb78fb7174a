// The prefix sums of each block's items.
#include "kernel.h"

KERNEL(scan, unsigned, unsigned)
{
    SHARED unsigned totals[BLOCK / WARP];
    int lane = thread() % WARP, warp = thread() / WARP;
    unsigned sum = input[item()] & 0xFFFF;
    for (int distance = 1; distance < WARP; distance *= 2) {
        unsigned earlier = __nvvm_shfl_sync_up_i32(~0u, sum, distance, 0);
        if (lane >= distance)
            sum += earlier;
    }
    if (lane == WARP - 1)
        totals[warp] = sum;
    __syncthreads();
    for (int other = 0; other < warp; other++)
        sum += totals[other];
    output[item()] = sum;
}
