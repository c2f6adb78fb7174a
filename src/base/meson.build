sources += files(
  'arena.c',
  'array.c',
  'chunk_pool.c',
  'failure.c',
  'name_table.c',
  'number_map.c',
  'source.c',
  'string.c',
  'text.c',
)

cold_sources += files('memo.c', 'thread.c')
