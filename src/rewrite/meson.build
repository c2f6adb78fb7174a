sources += files(
  'by_value.c',
  'combine.c',
  'constant_loads.c',
  'import.c',
  'load_forwarding.c',
  'loop_rewriter.c',
  'offsets.c',
  'reinterpret.c',
  'rewriter.c',
  'ssa.c',
  'trip_count.c',
)
