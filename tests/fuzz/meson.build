foreach target : ['text', 'bitcode', 'spec', 'pipeline']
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
