subdir('interpreter')
if get_option('fuzz')
  subdir('fuzz')
endif

# It counts and fails allocations by having the linker send them through its own functions.
stress = executable(
  'stress',
  'library/stress.c',
  include_directories: public_headers,
  link_with: libptxc.get_static_lib(),
  link_args: [
    '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free',
    '-Wl,--wrap=mmap,--wrap=mmap64,--wrap=munmap',
  ],
  dependencies: threads,
  build_by_default: false,
)
chunk_pool = executable(
  'chunk_pool',
  'library/chunk_pool.c',
  '../src/base/arena.c',
  '../src/base/chunk_pool.c',
  '../src/base/failure.c',
  dependencies: threads,
  build_by_default: false,
)
test_programs = [stress, chunk_pool, ptxrun, latency]

# The command, with allocations that fail on demand. It takes glibc's own names for them.
if not is_instrumented and compiler.has_function('__libc_malloc')
  test_programs += executable(
    'starved',
    command_sources,
    'cli/starve.c',
    c_args: '-D_DEFAULT_SOURCE',
    include_directories: public_headers,
    link_with: libptxc.get_static_lib(),
    build_by_default: false,
  )
endif

# Python loads it, and so it cannot have a sanitiser's runtime.
if not is_instrumented and compiler.has_header_symbol('cuda.h', 'cuLaunchKernel')
  test_programs += shared_library(
    'cuda',
    'gpu/mock_driver.c',
    'gpu/mock_libraries.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    dependencies: dependency('dl'),
    link_with: interpreter,
    soversion: 1,
    build_by_default: false,
  )
endif
alias_target('test-programs', test_programs)

python = find_program('python3', required: false)
if python.found()
  test(
    'pytest',
    python,
    args: ['-m', 'pytest', '--quiet'],
    workdir: meson.project_source_root(),
    env: {'PTXC': ptxc.full_path(), 'PTXRUN': ptxrun.full_path()},
    depends: [ptxc, launcher, libptxc.get_shared_lib(), libnvvm, test_programs],
    timeout: 0,
  )
endif
