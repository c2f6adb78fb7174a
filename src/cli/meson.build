command_sources = files(
  'dependencies.c',
  'help.c',
  'input.c',
  'libdevice.c',
  'main.c',
  'options.c',
  'output.c',
  'report.c',
  'spellings.c',
)
hosted_sources = files('heap.c')

# On a small module most of the time goes to starting the process, so the command takes the first of
# these that links: the C library in bare/, the system's linked statically, or the system's as usual.
start_sources = hosted_sources
start_arguments = []
start_dependencies = system_libraries
if is_bare
  start_sources = []
  start_arguments = bare_arguments + ['-fno-pic', '-Wl,--gc-sections']
  start_dependencies = bare_library
elif not is_instrumented and compiler.links(
  'const char *yaml_get_version_string(void); int main(void) { return !yaml_get_version_string(); }',
  args: ['-static', '-lyaml'],
  name: 'a static program',
)
  start_arguments = ['-static', '-fno-pic', '-Wl,--gc-sections', '-lyaml', '-lm']
  start_dependencies = threads
endif
