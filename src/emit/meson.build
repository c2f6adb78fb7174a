sources += files(
  'assembly.c',
  'calls.c',
  'function.c',
  'lines.c',
  'module.c',
  'operands.c',
  'template.c',
  'variables.c',
)

cold_sources += files(
  'constructors.c',
  'explain.c',
  'names.c',
  'signature.c',
)
