# Each folder adds its files to `sources`, or to `cold_sources` if a usual compile does not run them.
# Those are linked apart from the rest, so that their pages are never mapped.
sources = []
cold_sources = []
subdir('base')
subdir('ir')
subdir('spec')
subdir('analysis')
subdir('debug')
subdir('rewrite')
subdir('read')
subdir('opt')
subdir('legalize')
subdir('select')
subdir('emit')
subdir('print')
subdir('driver')
sources += files('compile.c')
subdir('api')
subdir('cli')
subdir('launch')

# Compiled once, for the executable and for every library.
compiler_objects = []
foreach name, part : {'hot': [sources, for_speed], 'cold': [cold_sources, for_size]}
  compiler_objects += static_library(
    name,
    part[0],
    include_directories: public_headers,
    implicit_include_directories: false,
    c_args: part[1],
    dependencies: system_libraries,
    gnu_symbol_visibility: 'hidden',
    pic: true,
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach
