sources += files('job.c', 'settings.c')
cold_sources += files('cache.c', 'diagnostic.c')
