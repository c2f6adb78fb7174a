# All but main.c, which is what ptxc-launch shares.
client_sources = files(
  'command.c',
  'dependencies.c',
  'help.c',
  'input.c',
  'libdevice.c',
  'options.c',
  'output.c',
  'report.c',
  'spellings.c',
)
command_sources = client_sources + files('main.c')

# On a small module most of the time goes to starting the process, so the command is static if it can be.
is_static = not is_instrumented and compiler.links(
  'const char *yaml_get_version_string(void); int main(void) { return !yaml_get_version_string(); }',
  args: ['-static', '-lyaml'],
  name: 'a static program',
)
command_arguments = is_static ? ['-static', '-fno-pic', '-Wl,--gc-sections', '-lyaml', '-lm'] : []
if is_static
  # With code and constants in one segment, one fault can map them all.
  command_arguments += compiler.get_supported_link_arguments('-Wl,-z,noseparate-code')
elif is_instrumented
  # Relocating the sanitisers' tables would take a third of each of the tests' many runs.
  command_arguments += compiler.get_supported_link_arguments('-no-pie')
endif
command_dependencies = is_static ? threads : system_libraries
