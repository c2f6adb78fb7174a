command_sources = files(
  'dependencies.c',
  'help.c',
  'input.c',
  'libdevice.c',
  'main.c',
  'options.c',
  'output.c',
  'report.c',
  'spellings.c',
)
