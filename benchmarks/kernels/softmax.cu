// Softmax over rows of 128, with a warp for each row.
#include "kernel.h"

DEVICE float exponential(float x)
{
    return __nvvm_ex2_approx_f(x * 1.442695f);
}

KERNEL(softmax, Float4, Float4)
{
    Float4 v = input[item()];
    float top = __builtin_fmaxf(__builtin_fmaxf(v.x, v.y), __builtin_fmaxf(v.z, v.w));
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        top = __builtin_fmaxf(top, from_partner(top, distance));
    v = {exponential(v.x - top), exponential(v.y - top), exponential(v.z - top),
         exponential(v.w - top)};
    float scale = 1 / warp_sum(v.x + v.y + v.z + v.w);
    output[item()] = {v.x * scale, v.y * scale, v.z * scale, v.w * scale};
}
