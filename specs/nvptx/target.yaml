# NVIDIA's GPUs, the versions of PTX, and what each combination of the two can do.
format: 1

target: {name: nvptx, output: ptx, triple: nvptx64-nvidia-cuda, gpu: sm_75}

# The layout of a module that gives none.
architectures:
  nvptx64: "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
  nvptx: "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

versions: [4.0, 4.1, 4.2, 4.3, 5.0, 6.0, 6.1, 6.2, 6.3, 6.4, 6.5, 7.0, 7.1, 7.2, 7.3, 7.4, 7.5, 7.6,
           7.7, 7.8, 8.0, 8.1, 8.2, 8.3, 8.4, 8.5, 8.6, 8.7, 8.8, 9.0, 9.1, 9.2, 9.3, 9.4, 9.5]

# In order, each with the lowest version that knows it.
gpus: {
  sm_50: 4.0, sm_52: 4.1, sm_53: 4.2,
  sm_60: 5.0, sm_61: 5.0, sm_62: 5.0,
  sm_70: 6.0, sm_72: 6.1, sm_75: 6.3,
  sm_80: 7.0, sm_86: 7.1, sm_87: 7.4, sm_88: 9.0, sm_89: 7.8,
  sm_90: 7.8, sm_90a: 8.0,
  sm_100: 8.6, sm_100f: 8.8, sm_100a: 8.6,
  sm_101: 8.6, sm_101f: 8.8, sm_101a: 8.6,
  sm_103: 8.8, sm_103f: 8.8, sm_103a: 8.8,
  sm_107: 9.4, sm_107f: 9.4, sm_107a: 9.4,
  sm_110: 9.0, sm_110f: 9.0, sm_110a: 9.0,
  sm_120: 8.7, sm_120f: 8.8, sm_120a: 8.7,
  sm_121: 8.8, sm_121f: 8.8, sm_121a: 8.8}

features:
  # The targets that are specific to one GPU, or one family of GPUs, from sm_100 on.
  blackwell_families:
    only: [sm_100f, sm_100a, sm_101f, sm_101a, sm_103f, sm_103a, sm_107f, sm_107a, sm_110f, sm_110a,
           sm_120f, sm_120a, sm_121f, sm_121a]

  # Integers
  carry_64: {ptx: 4.3}
  i16x2_math: {gpu: sm_90, ptx: 8.0}
  b128: {gpu: sm_70, ptx: 8.3}

  # Floats
  f16_math: {gpu: sm_53}
  f16_negate: {gpu: sm_53, ptx: 6.0}
  f16_absolute: {gpu: sm_53, ptx: 6.5}
  f16_exp2: {gpu: sm_75, ptx: 7.0}
  tanh: {gpu: sm_75, ptx: 7.0}
  half_min_max: {gpu: sm_80, ptx: 7.0}
  bf16_fma: {gpu: sm_80, ptx: 7.0}
  bf16_widen: {gpu: sm_80, ptx: 7.1}
  bf16_math: {gpu: sm_90, ptx: 7.8}
  f32x2_math: {gpu: sm_100, ptx: 8.6}

  # Memory
  scoped_atomics: {gpu: sm_60}
  atomic_f64: {gpu: sm_60}
  ordered_memory: {gpu: sm_70}
  atomic_f16: {gpu: sm_70, ptx: 6.3}
  cmpxchg_16: {gpu: sm_70, ptx: 6.3}
  atomic_128: {gpu: sm_90, ptx: 8.3}
  clusters: {gpu: sm_90, ptx: 7.8}
  one_way_fences: {gpu: sm_90, ptx: 8.6}
  partial_loads: {ptx: 8.3}
  wide_access: {gpu: sm_100, ptx: 8.8}

  # Functions
  jump_tables: {ptx: 6.0}
  no_return: {ptx: 6.4}
  dynamic_stack: {gpu: sm_52, ptx: 7.3}
  parameter_address: {gpu: sm_70, ptx: 7.7}
  large_parameters: {gpu: sm_70, ptx: 8.1}
  blocks_are_clusters: {gpu: sm_90, ptx: 9.0}

  # Symbols and line tables
  managed: {ptx: 4.0}
  common_linkage: {ptx: 5.0}
  aliases: {ptx: 6.3}
  address_bytes: {ptx: 7.1}
  inlined_lines: {ptx: 7.2}
