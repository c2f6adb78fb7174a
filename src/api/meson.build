sources += files('job.c', 'settings.c')
cold_sources += files('diagnostic.c')
