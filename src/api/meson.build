cold_sources += files('diagnostic.c', 'job.c', 'settings.c')
