# Atomics. All are relaxed, and all become plain instructions, so that they gain address spaces
# and fall back on loops as any other atomic does.
format: 1

define:
  scopes: &scopes {cta: block, sys: system}

intrinsics:
  - name: llvm.nvvm.atomic.${operation}.gen.i.${level}
    axes:
      operation: {add: add, exch: xchg, min: min, max: max, and: and, or: or, xor: xor,
                  inc: uinc_wrap, dec: udec_wrap}
      level: *scopes
      t: [i32, i64]
    type: ${t} (ptr p, ${t} value)
    needs: scoped_atomics
    is: (atomic.${operation.to}:relaxed:${level.to} p value)

  - name: llvm.nvvm.atomic.cas.gen.i.${level}
    axes: {level: *scopes, t: [i16, i32, i64]}
    type: ${t} (ptr p, ${t} expected, ${t} value)
    needs: scoped_atomics
    is: (cmpxchg:relaxed:${level.to} p expected value)

  - name: llvm.nvvm.atomic.add.gen.f.${level}
    axes: {level: *scopes, t: [f16, bf16, f32, f64]}
    type: ${t} (ptr p, ${t} value)
    needs: scoped_atomics
    is: (atomic.fadd:relaxed:${level.to} p value)

  # From before atomicrmw had these operations.
  - name: llvm.nvvm.atomic.load.${operation}
    axes:
      operation:
        add.f32: {type: f32, is: fadd}
        add.f64: {type: f64, is: fadd}
        inc.32: {type: i32, is: uinc_wrap}
        dec.32: {type: i32, is: udec_wrap}
    type: ${operation.type} (ptr p, ${operation.type} value)
    is: (atomic.${operation.is}:relaxed:device p value)
