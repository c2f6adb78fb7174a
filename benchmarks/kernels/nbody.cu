// The pull on each body of the others in its block.
#include "kernel.h"

KERNEL(nbody, Float4, Float4)
{
    SHARED Float4 bodies[BLOCK];
    Float4 self = bodies[thread()] = input[item()], pull = {};
    __syncthreads();
    for (const Float4 &other : bodies) {
        float x = other.x - self.x, y = other.y - self.y, z = other.z - self.z;
        float inverse = __nvvm_rsqrt_approx_f(x * x + y * y + z * z + 0.01f);
        float strength = other.w * inverse * inverse * inverse;
        pull = {pull.x + x * strength, pull.y + y * strength, pull.z + z * strength, 0};
    }
    output[item()] = pull;
}
