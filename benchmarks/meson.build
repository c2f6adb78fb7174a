latency = executable(
  'latency',
  'latency.c',
  include_directories: public_headers,
  dependencies: dependency('dl'),
  c_args: '-D_POSIX_C_SOURCE=200809L',
  build_by_default: false,
)
