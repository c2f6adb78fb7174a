# As much of a C library as the command calls, for Linux on x86-64. See docs/architecture.md.
bare_names = [
  'clock.c',
  'errors.c',
  'files.c',
  'folders.c',
  'format.c',
  'heap.c',
  'memory.c',
  'process.c',
  'sort.c',
  'strings.c',
  'threads.c',
  'unreached.c',
  'x86_64.S',
]
bare_options = ['-D_DEFAULT_SOURCE', '-ffreestanding', '-fno-stack-protector', '-fno-lto']
bare_arguments = ['-static', '-nostdlib', '-lyaml', '-lgcc']

# Flags that ask for more of a C library, such as -pg, make this trial fail.
trial = [bare_options, '-O2', '-U_FORTIFY_SOURCE', '-iquote' + source_root]
foreach name : bare_names
  trial += meson.current_source_dir() / name
endforeach
is_bare = get_option('bare').require(
  get_option('bare').allowed() and not is_instrumented and compiler.links(
    '''#include <setjmp.h>
    #include <yaml.h>
    #if !defined(__linux__) || !defined(__LP64__) || !defined(__GLIBC__)
    #error
    #endif
    int main(void) { longjmp(0, yaml_parser_parse(0, 0)); }''',
    args: trial + bare_arguments,
    name: 'a program with no C library of the system',
  ),
).allowed()

if is_bare
  add_project_arguments('-U_FORTIFY_SOURCE', language: 'c')
  bare_library = declare_dependency(
    link_whole: static_library(
      'bare',
      bare_names,
      c_args: [bare_options, '-ffunction-sections', '-fno-asynchronous-unwind-tables'],
      implicit_include_directories: false,
    ),
  )
endif
