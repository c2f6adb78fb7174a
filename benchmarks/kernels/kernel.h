// What the kernels need of CUDA, on clang's built-in functions, so that they need no toolkit.
//
// Every kernel is launched alike: one thread for each of `count` items, in blocks of BLOCK, with
// 16 bytes of input and of output for each item. `count` is a multiple of 4,096.
#define KERNEL(name, Input, Output)                                               \
    extern "C" __attribute__((global)) void name(const Input *__restrict__ input, \
                                                 Output *__restrict__ output, int count)
#define DEVICE static inline __attribute__((device))
#define SHARED __attribute__((shared))

enum { BLOCK = 256, WARP = 32 };

struct alignas(16) Float4 {
    float x, y, z, w;
};

DEVICE int thread()
{
    return __nvvm_read_ptx_sreg_tid_x();
}

DEVICE int block()
{
    return __nvvm_read_ptx_sreg_ctaid_x();
}

DEVICE int item()
{
    return block() * BLOCK + thread();
}

DEVICE float from_partner(float value, int distance)
{
    return __nvvm_shfl_sync_bfly_f32(~0u, value, distance, WARP - 1);
}

DEVICE float warp_sum(float value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += from_partner(value, distance);
    return value;
}
