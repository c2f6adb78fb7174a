sources += files('coalesce.c', 'live_ranges.c', 'match.c', 'operands.c', 'select.c')
