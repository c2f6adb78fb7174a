command_sources = files('main.c')
