// Counts of bytes, by atomics on shared and then global memory.
#include "kernel.h"

KERNEL(histogram, unsigned char, int)
{
    SHARED int counts[BLOCK];
    counts[thread()] = 0;
    __syncthreads();
    for (int at = item(); at < 16 * count; at += count)
        __nvvm_atom_add_gen_i(&counts[input[at]], 1);
    __syncthreads();
    __nvvm_atom_add_gen_i(&output[thread()], counts[thread()]);
}
