// The sum of each block's items, by shuffles and shared memory.
#include "kernel.h"

KERNEL(reduction, Float4, float)
{
    SHARED float sums[BLOCK / WARP];
    Float4 values = input[item()];
    float sum = warp_sum(values.x + values.y + values.z + values.w);
    if (thread() % WARP == 0)
        sums[thread() / WARP] = sum;
    __syncthreads();
    if (thread() < WARP) {
        sum = warp_sum(thread() < BLOCK / WARP ? sums[thread()] : 0);
        if (thread() == 0)
            output[block()] = sum;
    }
}
