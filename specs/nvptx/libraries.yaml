# The names that libraries and front ends use.
format: 1

# An undefined function whose name starts so is looked for in libdevice.
library_prefix: __nv_

# What a kernel waits with for the one launched before it, as an intrinsic or in inline assembly.
grid_wait: griddepcontrol.wait

# The driver defines these. They do not wait so, as any other function that is only declared may.
system_calls: [vprintf, malloc, free, __assertfail]

# A call of one of these functions asks how the module is being compiled. The answer to any other
# question is 0.
reflection:
  functions: [__nvvm_reflect, __nvvm_reflect_ocl, llvm.nvvm.reflect]
  questions:
    __CUDA_ARCH: gpu
    __CUDA_FTZ: flushes
    __CUDA_PREC_DIV: precise_divide
    __CUDA_PREC_SQRT: precise_sqrt
  # The entries of llvm.module.flags that set an answer, unless an option does.
  module_flags:
    nvvm-reflect-ftz: flushes
    nvvm-reflect-prec-sqrt: precise_sqrt

# A call that has the flag `afn` becomes this operation, which the GPU approximates.
approximations: {__nv_sinf: sin, __nv_cosf: cos, __nv_tanf: tan, __nv_expf: exp, __nv_exp10f: exp10,
                 __nv_logf: log, __nv_log2f: log2, __nv_log10f: log10, __nv_tanhf: tanh}

# Functions whose atomics are relaxed by their language's definition, though clang up to version 22
# marks them sequentially consistent. The names are whole: a program's own atomic_add keeps its
# order.
relaxed_atomics:
  # The static functions of clang's CUDA headers, which atomicAdd and its kin call.
  - scope: device
    names: [
      _ZL12__dAtomicAddPdd, _ZL12__fAtomicAddPff, _ZL12__iAtomicAddPii, _ZL12__uAtomicAddPjj,
      _ZL14__ullAtomicAddPyy, _ZL12__iAtomicAndPii, _ZL12__uAtomicAndPjj, _ZL13__llAtomicAndPxx,
      _ZL14__ullAtomicAndPyy, _ZL12__iAtomicCASPiii, _ZL12__uAtomicCASPjjj, _ZL13__usAtomicCASPttt,
      _ZL14__ullAtomicCASPyyy, _ZL12__uAtomicDecPjj, _ZL13__fAtomicExchPff, _ZL13__iAtomicExchPii,
      _ZL13__uAtomicExchPjj, _ZL15__ullAtomicExchPyy, _ZL12__uAtomicIncPjj, _ZL12__iAtomicMaxPii,
      _ZL12__uAtomicMaxPjj, _ZL14__illAtomicMaxPxx, _ZL14__ullAtomicMaxPyy, _ZL12__iAtomicMinPii,
      _ZL12__uAtomicMinPjj, _ZL14__illAtomicMinPxx, _ZL14__ullAtomicMinPyy, _ZL11__iAtomicOrPii,
      _ZL11__uAtomicOrPjj, _ZL12__llAtomicOrPxx, _ZL13__ullAtomicOrPyy, _ZL12__iAtomicXorPii,
      _ZL12__uAtomicXorPjj, _ZL13__llAtomicXorPxx, _ZL14__ullAtomicXorPyy]
  - scope: block
    names: [
      _ZL18__dAtomicAdd_blockPdd, _ZL18__fAtomicAdd_blockPff, _ZL18__iAtomicAdd_blockPii,
      _ZL18__uAtomicAdd_blockPjj, _ZL20__ullAtomicAdd_blockPyy, _ZL18__iAtomicAnd_blockPii,
      _ZL18__uAtomicAnd_blockPjj, _ZL19__llAtomicAnd_blockPxx, _ZL20__ullAtomicAnd_blockPyy,
      _ZL18__iAtomicCAS_blockPiii, _ZL18__uAtomicCAS_blockPjjj, _ZL19__usAtomicCAS_blockPttt,
      _ZL20__ullAtomicCAS_blockPyyy, _ZL18__uAtomicDec_blockPjj, _ZL19__fAtomicExch_blockPff,
      _ZL19__iAtomicExch_blockPii, _ZL19__uAtomicExch_blockPjj, _ZL21__ullAtomicExch_blockPyy,
      _ZL18__uAtomicInc_blockPjj, _ZL18__iAtomicMax_blockPii, _ZL18__uAtomicMax_blockPjj,
      _ZL20__illAtomicMax_blockPxx, _ZL20__ullAtomicMax_blockPyy, _ZL18__iAtomicMin_blockPii,
      _ZL18__uAtomicMin_blockPjj, _ZL20__illAtomicMin_blockPxx, _ZL20__ullAtomicMin_blockPyy,
      _ZL17__iAtomicOr_blockPii, _ZL17__uAtomicOr_blockPjj, _ZL18__llAtomicOr_blockPxx,
      _ZL19__ullAtomicOr_blockPyy, _ZL18__iAtomicXor_blockPii, _ZL18__uAtomicXor_blockPjj,
      _ZL19__llAtomicXor_blockPxx, _ZL20__ullAtomicXor_blockPyy]
  - scope: system
    names: [
      _ZL19__dAtomicAdd_systemPdd, _ZL19__fAtomicAdd_systemPff, _ZL19__iAtomicAdd_systemPii,
      _ZL19__uAtomicAdd_systemPjj, _ZL21__ullAtomicAdd_systemPyy, _ZL19__iAtomicAnd_systemPii,
      _ZL19__uAtomicAnd_systemPjj, _ZL20__llAtomicAnd_systemPxx, _ZL21__ullAtomicAnd_systemPyy,
      _ZL19__iAtomicCAS_systemPiii, _ZL19__uAtomicCAS_systemPjjj, _ZL20__usAtomicCAS_systemPttt,
      _ZL21__ullAtomicCAS_systemPyyy, _ZL19__uAtomicDec_systemPjj, _ZL20__fAtomicExch_systemPff,
      _ZL20__iAtomicExch_systemPii, _ZL20__uAtomicExch_systemPjj, _ZL22__ullAtomicExch_systemPyy,
      _ZL19__uAtomicInc_systemPjj, _ZL19__iAtomicMax_systemPii, _ZL19__uAtomicMax_systemPjj,
      _ZL21__illAtomicMax_systemPxx, _ZL21__ullAtomicMax_systemPyy, _ZL19__iAtomicMin_systemPii,
      _ZL19__uAtomicMin_systemPjj, _ZL21__illAtomicMin_systemPxx, _ZL21__ullAtomicMin_systemPyy,
      _ZL18__iAtomicOr_systemPii, _ZL18__uAtomicOr_systemPjj, _ZL19__llAtomicOr_systemPxx,
      _ZL20__ullAtomicOr_systemPyy, _ZL19__iAtomicXor_systemPii, _ZL19__uAtomicXor_systemPjj,
      _ZL20__llAtomicXor_systemPxx, _ZL21__ullAtomicXor_systemPyy]

  # OpenCL 1.x, on global and local memory. OpenCL 2's have other names, and keep their order.
  - scope: device
    metadata: opencl.ocl.version
    axes: {pointer: [PU3AS1V, PU3AS3V, PU3AS1, PU3AS3], t: [i, j, l, m]}
    names: [
      "_Z10atomic_add${pointer}${t}${t}", "_Z10atomic_sub${pointer}${t}${t}",
      "_Z10atomic_and${pointer}${t}${t}", "_Z9atomic_or${pointer}${t}${t}",
      "_Z10atomic_xor${pointer}${t}${t}", "_Z10atomic_min${pointer}${t}${t}",
      "_Z10atomic_max${pointer}${t}${t}", "_Z11atomic_xchg${pointer}${t}${t}",
      "_Z10atomic_inc${pointer}${t}", "_Z10atomic_dec${pointer}${t}",
      "_Z14atomic_cmpxchg${pointer}${t}${t}${t}", "_Z8atom_add${pointer}${t}${t}",
      "_Z8atom_sub${pointer}${t}${t}", "_Z8atom_and${pointer}${t}${t}",
      "_Z7atom_or${pointer}${t}${t}", "_Z8atom_xor${pointer}${t}${t}",
      "_Z8atom_min${pointer}${t}${t}", "_Z8atom_max${pointer}${t}${t}",
      "_Z9atom_xchg${pointer}${t}${t}", "_Z8atom_inc${pointer}${t}", "_Z8atom_dec${pointer}${t}",
      "_Z12atom_cmpxchg${pointer}${t}${t}${t}"]
  - scope: device
    metadata: opencl.ocl.version
    names: [_Z11atomic_xchgPU3AS1Vff, _Z11atomic_xchgPU3AS3Vff]
