mutated = ['bitcode', 'debug', 'pipeline']
foreach target : ['text', 'archive', 'spec'] + mutated
  executable(
    target,
    [target + '.c', 'harness.c', target in mutated ? 'mutators.c' : []],
    objects: compiler_objects,
    include_directories: public_headers,
    dependencies: system_libraries,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=malloc,--wrap=free'],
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
