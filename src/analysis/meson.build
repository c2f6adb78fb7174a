sources += files(
  'alias.c',
  'alloca_slices.c',
  'call_graph.c',
  'escape.c',
  'inline_cost.c',
  'loops.c',
  'memory_ssa.c',
  'ranges.c',
  'redundant_phis.c',
  'spaces.c',
  'summary.c',
  'uses.c',
)
