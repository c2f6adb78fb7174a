sources += files(
  'assembly.c',
  'bytes.c',
  'calls.c',
  'combine.c',
  'contraction.c',
  'control.c',
  'fragments.c',
  'helpers.c',
  'legalize.c',
  'lower.c',
  'memory.c',
  'multiply.c',
  'parts.c',
  'promote.c',
  'reciprocals.c',
  'signs.c',
  'stack.c',
  'switches.c',
  'translate.c',
  'vectors.c',
)

cold_sources += files(
  'address_tables.c',
  'atomics.c',
  'bindings.c',
  'conversions.c',
  'copies.c',
  'divide.c',
  'floats.c',
  'integers.c',
  'interfaces.c',
  'limbs.c',
  'masked.c',
  'soft_float.c',
  'table_pointers.c',
)

sources += custom_target(
  input: ['runtime/embed.py', 'runtime/fp128.ll', 'runtime/frem.ll'],
  output: 'runtime.c',
  command: [import('python').find_installation(), '@INPUT0@', '@OUTPUT@', '@INPUT1@', '@INPUT2@'],
)
