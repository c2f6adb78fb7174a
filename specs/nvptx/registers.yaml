# The types that a register holds. Every other type is promoted, expanded, split or flattened.
format: 1

registers:
  Int1: {declare: .pred, prefix: "%p", types: [i1], constraints: [b]}
  Int16: {declare: .b16, prefix: "%rs", types: [i16, f16, bf16], constraints: [c, h]}
  Int32: {declare: .b32, prefix: "%r", types: [i32, v2i16, v4i8, v2f16, v2bf16], constraints: [r]}
  Int64: {declare: .b64, prefix: "%rd", types: [i64], constraints: [l, N]}
  Float32: {declare: .f32, prefix: "%f", types: [f32], constraints: [f]}
  Float64: {declare: .f64, prefix: "%fd", types: [f64], constraints: [d]}
  # Only inline assembly, intrinsics and atomics keep an i128 whole.
  Int128: {declare: .b128, prefix: "%rq", types: [i128], constraints: [q], needs: b128,
           restricted: true}
  # Two floats are packed only for the arithmetic that takes both at once.
  Float32x2: {declare: .b64, prefix: "%fp", types: [v2f32], needs: f32x2_math, restricted: true}

# The types whose constants may stand in an instruction. Others go through a register.
immediates: [i1, i16, i32, i64, f32, f64]
