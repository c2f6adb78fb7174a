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

# These ask for more of a C library where the trial below cannot see it, as may a parent project.
given_flags = ' '.join(get_option('c_args') + get_option('c_link_args'))
needs_more = is_instrumented or get_option('b_pgo') == 'generate' or get_option('fuzz')
foreach flag : ['-D_FORTIFY_SOURCE', '-ffreestanding', '-fno-builtin', '-static-pie']
  needs_more = needs_more or flag in given_flags
endforeach
bare = get_option('bare').disable_auto_if(meson.is_subproject())

# Other such flags, -pg for one, make it fail. So does a glibc before 2.33, unless `for_size` keeps
# its headers from turning stat into another call.
trial = [bare_options, '-O2', for_size, '-U_FORTIFY_SOURCE', '-iquote' + source_root]
foreach name : bare_names
  trial += meson.current_source_dir() / name
endforeach
is_bare = bare.require(
  bare.allowed() and not needs_more and compiler.links(
    '''#include <setjmp.h>
    #include <sys/stat.h>
    #include <yaml.h>
    #if !defined(__linux__) || !defined(__LP64__) || !defined(__GLIBC__)
    #error
    #endif
    int main(void) { longjmp(0, yaml_parser_parse(0, 0) + stat(0, 0)); }''',
    args: trial + bare_arguments,
    name: 'a program with no C library of the system',
  ),
  error_message: 'it needs Linux on x86-64, a static libyaml, and no fortifying or instrumenting flags',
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
