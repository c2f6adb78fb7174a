sources += files('spec.c', 'target.c')
cold_sources += files(
  'affixes.c',
  'assembly.c',
  'axes.c',
  'build.c',
  'check_actions.c',
  'check_coverage.c',
  'check_primitives.c',
  'documents.c',
  'intrinsics.c',
  'legality.c',
  'libraries.c',
  'loader.c',
  'machine.c',
  'names.c',
  'needs.c',
  'packing.c',
  'pattern.c',
  'pattern_parser.c',
  'rules.c',
  'scanner.c',
  'signature.c',
  'tables.c',
  'template.c',
  'tree.c',
  'words.c',
)

# The loader runs once as part of the build, and its tables are compiled in.
snapshot = executable(
  'snapshot',
  sources,
  cold_sources,
  'snapshot.c',
  implicit_include_directories: false,
  dependencies: [
    meson.is_cross_build() ? dependency('yaml-0.1', native: true) : yaml,
    meson.get_compiler('c', native: true).find_library('m', required: false),
  ],
  override_options: ['optimization=0'],
  native: true,
)
sources += custom_target(
  input: spec_files,
  output: 'built_in.c',
  command: [snapshot, '@OUTPUT@', '@INPUT@'],
)

sources += files('load.c')
cold_sources += files('explain.c')
