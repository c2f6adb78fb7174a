# Atomics, all of them relaxed.
format: 1

define:
  scopes: &scopes [cta, sys]
  homes: &homes {p0: "", p1: .global, p3: .shared}

intrinsics:
  # A name with a scope promises one instruction. Unlike atomicrmw, it never reaches the stack.

  - name: llvm.nvvm.atomic.${operation}.gen.i.${level}
    axes:
      operation: {add: u, inc: u, dec: u, min: s, max: s, and: b, or: b, xor: b, exch: b}
      level: *scopes
      width: [32, 64]
      home: *homes
    except: [{operation: [inc, dec], width: 64}]
    type: i${width} (${home} p, i${width} value)
    in_space: same
    needs: scoped_atomics
    emit: atom.${level}${home.to}.${operation}.${operation.to}${width} $r, [$p], $value

  - name: llvm.nvvm.atomic.cas.gen.i.${level}
    axes: {level: *scopes, width: {16: cmpxchg_16, 32: "", 64: ""}, home: *homes}
    type: i${width} (${home} p, i${width} expected, i${width} value)
    in_space: same
    needs: {all: [scoped_atomics, "${width.to}"]}
    emit: atom.${level}${home.to}.cas.b${width} $r, [$p], $expected, $value

  - name: llvm.nvvm.atomic.add.gen.f.${level}
    axes:
      level: *scopes
      t:
        f16: {suffix: noftz.f16, needs: atomic_f16}
        bf16: {suffix: noftz.bf16, needs: bf16_math}
        f32: {suffix: f32}
        f64: {suffix: f64}
      home: *homes
    type: ${t} (${home} p, ${t} value)
    in_space: same
    needs: {all: [scoped_atomics, "${t.needs?}"]}
    emit: atom.${level}${home.to}.add.${t.suffix} $r, [$p], $value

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
