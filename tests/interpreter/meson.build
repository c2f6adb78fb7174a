# The PTX interpreter. It shares no code with the compiler, so that it can judge it.
interpreter_sources = files(
  'access.c',
  'atomics.c',
  'barrier.c',
  'base.c',
  'bits.c',
  'body.c',
  'compare.c',
  'control.c',
  'convert.c',
  'expressions.c',
  'float.c',
  'integer.c',
  'launch.c',
  'lexer.c',
  'memory.c',
  'mnemonics.c',
  'module.c',
  'move.c',
  'operands.c',
  'scheduler.c',
  'special_registers.c',
  'system_calls.c',
  'types.c',
  'variables.c',
  'warp.c',
)

interpreter = static_library(
  'interpreter',
  interpreter_sources,
  # The float instructions change the rounding mode and need each operation rounded by itself.
  c_args: ['-frounding-math', '-ffp-contract=off'],
  # In a shared library, names such as `accept` would else be the C library's.
  gnu_symbol_visibility: 'hidden',
  dependencies: meson.get_compiler('c').find_library('m', required: false),
)
ptxrun = executable('ptxrun', 'main.c', link_with: interpreter)
