sources += files(
  'by_value.c',
  'combine.c',
  'combine_arithmetic.c',
  'combine_bits.c',
  'combine_compares.c',
  'combine_floats.c',
  'combine_members.c',
  'combine_selects.c',
  'constant_loads.c',
  'import.c',
  'load_forwarding.c',
  'loop_rewriter.c',
  'offsets.c',
  'reinterpret.c',
  'rewriter.c',
  'ssa.c',
  'trip_count.c',
  'turns.c',
)

cold_sources += files('bindings.c')
