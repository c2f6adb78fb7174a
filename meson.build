project(
  'ptxc',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.1',
  default_options: ['c_std=c17', 'debug=false', 'optimization=2', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
yaml = dependency('yaml-0.1', required: false)
if not yaml.found()
  yaml = compiler.find_library('yaml', has_headers: 'yaml.h')
endif
threads = dependency('threads')
mathematics = compiler.find_library('m', required: false)
system_libraries = [yaml, threads, mathematics]

# Not -I: src/base has a string.h and a limits.h of its own.
source_root = meson.current_source_dir() / 'src'
project_arguments = ['-iquote' + source_root, '-DPTXC_VERSION="@0@"'.format(meson.project_version())]
# A library must not abort its host, so only a build for testing has assertions.
project_arguments += get_option('verify') ? '-DPTXC_VERIFY_PASSES' : '-DNDEBUG'
add_project_arguments(project_arguments, language: 'c')
add_project_arguments(project_arguments, language: 'c', native: true)
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif
public_headers = include_directories('include')

is_instrumented = get_option('b_sanitize') != 'none' or get_option('b_coverage')
is_release = get_option('optimization') in ['2', '3'] and not is_instrumented
# gcc needs make to link in parallel parts, and warns if it has several parts without it.
link_time = find_program('make', required: false).found() ? ['-flto=auto'] : ['-flto', '-flto-partition=one']
# lld cannot read what gcc leaves for link time.
has_link_time = compiler.get_id() == 'gcc' and compiler.get_linker_id() != 'ld.lld'
whole_program = is_release and has_link_time ? link_time + ['-fno-asynchronous-unwind-tables'] : []
# Passes are built from many small functions, which gcc's own limits at -O2 leave as calls.
inlining = whole_program.length() > 0 ? ['--param=max-inline-insns-auto=40', '--param=early-inlining-insns=14'] : []
# gcc would clear small structs with `rep stos`, which takes longer to start than a call does to end.
for_speed = whole_program + inlining + compiler.get_supported_arguments('-mstringop-strategy=libcall')
for_size = is_release ? ['-Os', '-fno-asynchronous-unwind-tables'] : []

subdir('specs')
subdir('src')

ptxc = executable(
  'ptxc',
  command_sources,
  c_args: ['-D_DEFAULT_SOURCE', for_size],
  objects: compiler_objects,
  include_directories: public_headers,
  dependencies: command_dependencies,
  link_args: whole_program + command_arguments,
  install: true,
)
meson.override_find_program('ptxc', ptxc)

# The libraries are made from one object in which every name but ptxc_* is local, so that none
# clashes with a name in the program that links them.
library_objects = compiler_objects
library_sources = []
objcopy = find_program('objcopy', required: false)
if objcopy.found() and host_machine.system() not in ['darwin', 'windows', 'cygwin']
  merged = custom_target(
    output: 'merged.o',
    input: compiler_objects,
    command: [
      compiler.cmd_array(),
      ['-r', '-nostdlib', '-o', '@OUTPUT@', '@INPUT@'],
      whole_program.length() > 0 ? whole_program + ['-flinker-output=nolto-rel'] : [],
    ],
  )
  library_objects = []
  library_sources = custom_target(
    output: 'sealed.o',
    input: merged,
    command: [objcopy, '--localize-hidden', '@INPUT@', '@OUTPUT@'],
  )
endif

man_pages = files('man/ptxc.1', 'man/ptxc-launch.1', 'man/libptxc.3', 'man/ptxc-spec.5')

# A wheel keeps the libraries in its package, and cannot hold the links that a version would make.
if get_option('python')
  python = import('python').find_installation(pure: false)
  library_folder = python.get_install_dir() / 'ptxc'
  library_place = {'install_dir': library_folder}
  subdir('python')
else
  library_folder = get_option('libdir') / 'ptxc'
  library_place = {'version': meson.project_version()}
endif

libptxc = both_libraries(
  'ptxc',
  library_sources,
  objects: library_objects,
  dependencies: system_libraries,
  install: true,
  kwargs: library_place,
)
ptxc_dep = declare_dependency(
  include_directories: public_headers,
  link_with: get_option('default_library') == 'static' ? libptxc.get_static_lib() : libptxc,
)
meson.override_dependency('ptxc', ptxc_dep)
subdir('src/nvvm')

# It takes the library's object, so that the compiler is not optimised at link time once more.
launcher = executable(
  'ptxc-launch',
  launcher_sources,
  library_sources,
  c_args: ['-D_DEFAULT_SOURCE', '-D_XOPEN_SOURCE=700', for_size],
  objects: library_objects,
  include_directories: public_headers,
  dependencies: command_dependencies,
  link_args: command_arguments,
  install: true,
)
meson.override_find_program('ptxc-launch', launcher)

install_headers('include/ptxc.h')
install_man(man_pages)
install_subdir('specs', install_dir: get_option('datadir') / 'ptxc', exclude_files: 'meson.build')
install_data(
  'src/cli/completion.bash',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  rename: 'ptxc',
)
import('pkgconfig').generate(libptxc, description: 'A fast compiler from LLVM IR to PTX')

if not meson.is_subproject() and not get_option('python')
  subdir('benchmarks')
  subdir('tests')
endif
