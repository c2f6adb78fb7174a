# Address spaces, the accesses that one instruction can make, and how each is written.
format: 1

# An `ordered` space is one that other threads write. One with a `window` has generic addresses.
# A `small` one holds less than a gigabyte.
spaces:
  generic: {number: 0, spelling: "", ordered: true}
  global: {number: 1, spelling: .global, ordered: true, window: true}
  shared: {number: 3, spelling: .shared, ordered: true, window: true, small: true}
  constant: {number: 4, spelling: .const, window: true}
  local: {number: 5, spelling: .local, window: true, small: true}
  tensor: {number: 6, spelling: ""}
  cluster: {number: 7, spelling: ".shared::cluster", ordered: true, window: true, needs: clusters,
            contains: shared}
  parameter: {number: 101, spelling: .param, window: true}

# ${element}, by the type in memory. The second of a pair is for a load that extends the sign.
elements:
  i8: [u8, s8]
  i16: [b16, s16]
  i32: [b32, s32]
  i64: b64
  i128: b128
  f16: b16
  bf16: b16
  f32: f32
  f64: f64
  v2i16: b32
  v4i8: b32
  v2f16: b32
  v2bf16: b32

# Of one kernel. More than the usual needs the feature large_parameters.
parameter_bytes: {usual: 4352, most: 32764}

widest_access: 32

accesses:
  - {bytes: [1, 2, 4], lanes: [1, 2, 4]}
  - {bytes: [8], lanes: [1, 2]}
  - {bytes: [4], lanes: [8], space: global, needs: wide_access}
  - {bytes: [8], lanes: [4], space: global, needs: wide_access}

orders: {volatile: .volatile, relaxed: .relaxed, acquire: .acquire, release: .release,
         acq_rel: .acq_rel, seq_cst: .sc}
scopes: {block: .cta, cluster: .cluster, device: .gpu, system: .sys}

rules:
  # Loads and stores. An address is [symbol], [symbol+imm], [register] or [register+imm].

  - {match: "(load p:address)", emit: "ld${order}${scope}${space}${lanes}.${element} $r, [$p]"}
  - {match: "(load:invariant p:address)", emit: "ld.global.nc${lanes}.${element} $r, [$p]"}
  - {match: "(load:uniform p:address)", emit: "ldu.global${lanes}.${element} $r, [$p]"}
  - {match: "(store p:address v)", emit: "st${order}${scope}${space}${lanes}.${element} [$p], $v"}

  # Only these bytes of the next load are used, or need exist.
  - {match: "(used_bytes mask:imm)", emit: '.pragma "used_bytes_mask $mask"'}

  # Atomics

  - match: "(cmpxchg p:address old new)"
    types: [i16, i32, i64, i128]
    emit: "atom${order}${scope}${space}.cas.b${bits} $r, [$p], $old, $new"
  - match: "(atomic.xchg p:address v)"
    types: [i32, i64, i128]
    emit: "atom${order}${scope}${space}.exch.b${bits} $r, [$p], $v"
  - match: "(atomic.${op} p:address v)"
    axes: {op: {add: add.u, and: and.b, or: or.b, xor: xor.b,
                min: min.s, max: max.s, umin: min.u, umax: max.u}}
    types: [i32, i64]
    emit: "atom${order}${scope}${space}.${op.to}${bits} $r, [$p], $v"
  - match: "(atomic.${op} p:address v)"
    axes: {op: {uinc_wrap: inc, udec_wrap: dec}}
    types: [i32]
    emit: "atom${order}${scope}${space}.${op.to}.u32 $r, [$p], $v"
  - match: "(atomic.fadd p:address v)"
    types: {f32: f32, f64: f64, f16: noftz.f16, v2f16: noftz.f16x2,
            bf16: noftz.bf16, v2bf16: noftz.bf16x2}
    emit: "atom${order}${scope}${space}.add.${type.to} $r, [$p], $v"

  # The system's scope came to 128-bit accesses a version after the others.
  - match: "(load:system p:address)"
    types: [i128]
    requires: {ptx: 8.4}
    emit: "ld${order}${scope}${space}.b128 $r, [$p]"
  - match: "(store:system p:address v:i128)"
    requires: {ptx: 8.4}
    emit: "st${order}${scope}${space}.b128 [$p], $v"
  - match: "(cmpxchg:system p:address old new)"
    types: [i128]
    requires: {ptx: 8.4}
    emit: "atom${order}${scope}${space}.cas.b128 $r, [$p], $old, $new"
  - match: "(atomic.xchg:system p:address v)"
    types: [i128]
    requires: {ptx: 8.4}
    emit: "atom${order}${scope}${space}.exch.b128 $r, [$p], $v"

  # Fences. Before sm_70 they have no order, and the device's scope has another name.

  - {match: "(fence)", emit: "fence${order}${scope}"}
  - match: "(fence:unordered_access:${level})"
    axes: {level: {block: cta, cluster: gl, device: gl, system: sys}}
    emit: "membar.${level.to}"

  # Generic addresses

  - {match: "(to_generic a)", types: [i32, i64], emit: "cvta${space}.u${bits} $r, $a"}
  - {match: "(is_in_space a:reg)", types: [i1], emit: "isspacep${space} $r, $a"}
  - {match: "(from_generic a)", types: [i32, i64], emit: "cvta.to${space}.u${bits} $r, $a"}

  # The dynamic stack

  - {match: "(alloca size align:imm)", types: [i32, i64], emit: "alloca.u${bits} $r, $size, $align"}
  - {match: "(stacksave)", types: [i32, i64], emit: "stacksave.u${bits} $r"}
  - {match: "(stackrestore a:reg)", emit: "stackrestore.u${bits:a} $a"}
