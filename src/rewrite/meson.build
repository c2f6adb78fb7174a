sources += files(
  'by_value.c',
  'combine.c',
  'constant_loads.c',
  'import.c',
  'offsets.c',
  'reinterpret.c',
  'rewriter.c',
  'ssa.c',
)
