sources += files(
  'assembly.c',
  'attributes.c',
  'builtin.c',
  'call.c',
  'intrinsics.c',
  'operations.c',
  'read.c',
  'reader.c',
  'target_intrinsics.c',
  'unit.c',
  'vector_intrinsics.c',
)

subdir('text')
