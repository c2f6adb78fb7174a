sources += files(
  'interprocedural.c',
  'kept_callees.c',
  'libraries.c',
  'liveness.c',
  'pass_manager.c',
  'settings.c',
  'timing.c',
  'workers.c',
)
cold_sources += files('printing.c')
