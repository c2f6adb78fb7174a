command_sources = files(
  'dependencies.c',
  'heap.c',
  'help.c',
  'input.c',
  'libdevice.c',
  'main.c',
  'options.c',
  'output.c',
  'report.c',
  'spellings.c',
)

# On a small module, most of the time goes to starting the process.
quick_start = []
start_sources = []
if not is_instrumented and compiler.links(
  'const char *yaml_get_version_string(void); int main(void) { return !yaml_get_version_string(); }',
  args: ['-static', '-lyaml'],
  name: 'a static program',
)
  quick_start = ['-static', '-fno-pic', '-Wl,--gc-sections', '-lyaml', '-lm']
  static_start = files('static_start.c')
  program = import('fs').read(static_start[0]) + 'int main(void) { return 0; }'
  if compiler.links(program, args: '-static', name: 'a quicker start')
    start_sources = static_start
  endif
endif

linked = executable(
  'ptxc',
  command_sources,
  start_sources,
  c_args: ['-D_DEFAULT_SOURCE', for_size],
  objects: compiler_objects,
  include_directories: public_headers,
  implicit_include_directories: false,
  dependencies: quick_start.length() > 0 ? threads : system_libraries,
  link_args: whole_program + quick_start,
  install: true,
)
meson.override_find_program('ptxc', linked)
