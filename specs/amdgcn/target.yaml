# AMD's GCN, as far as legalisation needs it. ptxc writes LLVM IR for it, and no assembly.
format: 1

target: {name: amdgcn, output: none, triple: amdgcn-amd-amdhsa, gpu: gfx900}

architectures:
  amdgcn: "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32\
           -p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128\
           -v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"

gpus: {gfx700, gfx900, gfx1100}

features:
  instructions_16: {gpu: gfx900}
  registers_16: {gpu: gfx1100}
  ordered_memory: {}
  scoped_atomics: {}

# AMD's own names for `shared` and `local` are local and private.
spaces:
  generic: {number: 0, ordered: true}
  global: {number: 1, ordered: true, window: true}
  shared: {number: 3, ordered: true, window: true}
  constant: {number: 4, window: true}
  local: {number: 5, window: true}

widest_access: 16

accesses:
  - {bytes: [1, 2], lanes: [1]}
  - {bytes: [4], lanes: [1, 2, 4]}
  - {bytes: [8], lanes: [1, 2]}
