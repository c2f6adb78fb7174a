# A debug build runs these for every function, so they are built for speed.
sources += files(
  'bindings.c',
  'code_map.c',
  'declarations.c',
  'directives.c',
  'entries.c',
  'expression.c',
  'locations.c',
  'places.c',
  'scopes.c',
  'sections.c',
  'slices.c',
  'types.c',
)
