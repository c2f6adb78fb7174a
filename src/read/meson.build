sources += files(
  'assembly.c',
  'attributes.c',
  'builtin.c',
  'call.c',
  'intrinsics.c',
  'lines.c',
  'number_map.c',
  'operations.c',
  'read.c',
  'reader.c',
  'target_intrinsics.c',
  'unit.c',
  'vector_intrinsics.c',
)

subdir('bitcode')
subdir('text')
