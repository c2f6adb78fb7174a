sources += files(
  'libraries.c',
  'liveness.c',
  'printing.c',
  'settings.c',
  'timing.c',
  'workers.c',
)
