sources += files('file_kinds.c')
cold_sources += files('archive.c', 'object.c')
