command_sources = files(
  'dependencies.c',
  'heap.c',
  'help.c',
  'input.c',
  'libdevice.c',
  'main.c',
  'options.c',
  'output.c',
  'report.c',
  'spellings.c',
)
