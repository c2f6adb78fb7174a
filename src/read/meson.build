sources += files(
  'alias_tags.c',
  'assembly.c',
  'attributes.c',
  'builtin.c',
  'call.c',
  'debug_records.c',
  'denormals.c',
  'gep.c',
  'intrinsics.c',
  'lines.c',
  'link.c',
  'operations.c',
  'read.c',
  'reader.c',
  'relaxed_atomics.c',
  'target_intrinsics.c',
  'unit.c',
)

cold_sources += files(
  'assumptions.c',
  'bit_fields.c',
  'bit_intrinsics.c',
  'elementwise.c',
  'matrix_intrinsics.c',
  'numeric_intrinsics.c',
  'predicated_intrinsics.c',
  'small_floats.c',
  'vector_intrinsics.c',
)

subdir('bitcode')
subdir('container')
subdir('text')
