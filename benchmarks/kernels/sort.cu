// A bitonic sort of each block's items.
#include "kernel.h"

KERNEL(sort, unsigned, unsigned)
{
    SHARED unsigned keys[BLOCK];
    keys[thread()] = input[item()];
    for (int run = 2; run <= BLOCK; run *= 2) {
        for (int distance = run / 2; distance > 0; distance /= 2) {
            __syncthreads();
            int partner = thread() ^ distance;
            if (partner > thread() && (keys[thread()] > keys[partner]) == !(thread() & run)) {
                unsigned key = keys[thread()];
                keys[thread()] = keys[partner];
                keys[partner] = key;
            }
        }
    }
    __syncthreads();
    output[item()] = keys[thread()];
}
