sources += files('match.c', 'operands.c', 'phis.c', 'select.c')
