cold_sources += files(
  'function.c',
  'instruction.c',
  'line.c',
  'lowered.c',
  'memory.c',
  'module.c',
  'value.c',
)
