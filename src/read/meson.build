sources += files(
  'assembly.c',
  'attributes.c',
  'builtin.c',
  'call.c',
  'intrinsics.c',
  'lines.c',
  'matrix_intrinsics.c',
  'number_map.c',
  'numeric_intrinsics.c',
  'operations.c',
  'predicated_intrinsics.c',
  'read.c',
  'reader.c',
  'target_intrinsics.c',
  'unit.c',
  'vector_intrinsics.c',
)

subdir('bitcode')
subdir('text')
