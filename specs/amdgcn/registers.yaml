# The types that a scalar or a vector register holds. Of two classes for a type, the first counts.
format: 1

registers:
  VReg_1: {types: [i1]}
  VGPR_16: {types: [i16, f16, bf16], needs: registers_16}

  SReg_32: {types: [i32], types_if: {instructions_16: [i16, f16, bf16, v2i16, v2f16, v2bf16]},
            constraints: [s]}
  SReg_64: {types: [i64, v2i32], types_if: {instructions_16: [v4i16, v4f16, v4bf16]}}
  SGPR_96: {types: [v3i32]}
  SGPR_128: {types: [v4i32, v2i64, v2f64], types_if: {instructions_16: [v8i16, v8f16, v8bf16]}}
  SGPR_160: {types: [v5i32]}
  SGPR_192: {types: [v6i32, v3i64]}
  SGPR_224: {types: [v7i32]}
  SGPR_256: {types: [v8i32, v4i64], types_if: {instructions_16: [v16i16, v16f16, v16bf16]}}
  SGPR_288: {types: [v9i32]}
  SGPR_320: {types: [v10i32]}
  SGPR_352: {types: [v11i32]}
  SGPR_384: {types: [v12i32]}
  SGPR_512: {types: [v16i32, v8i64], types_if: {instructions_16: [v32i16, v32f16, v32bf16]}}
  SGPR_1024: {types: [v16i64]}

  VGPR_32: {types: [f32], constraints: [v]}
  VReg_64: {types: [f64, v2f32]}
  VReg_96: {types: [v3f32]}
  VReg_128: {types: [v4f32]}
  VReg_160: {types: [v5f32]}
  VReg_192: {types: [v6f32, v3f64]}
  VReg_224: {types: [v7f32]}
  VReg_256: {types: [v8f32, v4f64]}
  VReg_288: {types: [v9f32]}
  VReg_320: {types: [v10f32]}
  VReg_352: {types: [v11f32]}
  VReg_384: {types: [v12f32]}
  VReg_512: {types: [v16f32, v8f64]}
  VReg_1024: {types: [v32i32, v32f32, v16f64]}

immediates: [i1, i16, i32, i64, f16, bf16, f32, f64]
