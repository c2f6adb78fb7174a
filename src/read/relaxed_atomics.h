/* CUDA's atomicAdd and OpenCL's atomic_add are relaxed by definition, but clang marks them
 * sequentially consistent. Until it is inlined, the function that holds one tells what it is. */
#ifndef PTXC_READ_RELAXED_ATOMICS_H
#define PTXC_READ_RELAXED_ATOMICS_H

#include "ir/function.h"

/* Relaxes the atomics of a function that the spec lists under `relaxed_atomics`. */
void relax_library_atomics(Function *function);

#endif
