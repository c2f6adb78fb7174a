// Written on clang's built-in functions, so that it needs none of CUDA's headers.
extern "C" __attribute__((global)) void sigmoid(float *values, unsigned count)
{
    unsigned index = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() +
                     __nvvm_read_ptx_sreg_tid_x();
    if (index < count)
        values[index] = 1 / (1 + __builtin_expf(-values[index]));
}
