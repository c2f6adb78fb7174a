sources += files(
  'assembly.c',
  'calls.c',
  'constructors.c',
  'explain.c',
  'function.c',
  'lines.c',
  'module.c',
  'names.c',
  'operands.c',
  'signature.c',
  'template.c',
  'variables.c',
)
