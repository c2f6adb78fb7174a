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
  'main.c',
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

ptxrun = executable(
  'ptxrun',
  interpreter_sources,
  # The float instructions change the rounding mode and need each operation rounded by itself.
  c_args: ['-frounding-math', '-ffp-contract=off'],
  dependencies: meson.get_compiler('c').find_library('m', required: false),
)
