sources += files(
  'arena.c',
  'array.c',
  'failure.c',
  'name_table.c',
  'source.c',
  'string.c',
  'text.c',
)
