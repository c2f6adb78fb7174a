sources += files(
  'assembly.c',
  'assembly_version.c',
  'calls.c',
  'constructors.c',
  'debug.c',
  'function.c',
  'lines.c',
  'module.c',
  'names.c',
  'operands.c',
  'registers.c',
  'signature.c',
  'template.c',
  'variable_order.c',
  'variables.c',
  'weak.c',
  'writer.c',
)

cold_sources += files('explain.c')
