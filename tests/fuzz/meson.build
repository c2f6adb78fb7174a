foreach target : ['text', 'bitcode', 'archive', 'spec', 'pipeline']
  executable(
    target,
    [target + '.c', 'harness.c'],
    objects: compiler_objects,
    include_directories: public_headers,
    dependencies: system_libraries,
    link_args: '-fsanitize=fuzzer',
    build_by_default: get_option('fuzz'),
  )
endforeach
executable(
  'jobs',
  'jobs.c',
  '../../src/cli/report.c',
  '../../src/launch/jobs.c',
  '../../src/launch/words.c',
  c_args: '-D_DEFAULT_SOURCE',
  objects: compiler_objects,
  include_directories: public_headers,
  dependencies: system_libraries,
  link_args: '-fsanitize=fuzzer',
  build_by_default: get_option('fuzz'),
)
