# In a folder of its own, so that only a program that is pointed at it takes it for NVIDIA's.
libnvvm = shared_library(
  'nvvm',
  'nvvm.c',
  include_directories: public_headers,
  implicit_include_directories: false,
  link_with: libptxc.get_static_lib(),
  link_args: compiler.get_supported_link_arguments(
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    '-Wl,-z,nodelete', # unloading it would lose its cache without freeing that
  ),
  link_depends: 'exports.map',
  gnu_symbol_visibility: 'hidden',
  soversion: 4,
  install: true,
  install_dir: library_folder / 'nvvm',
)
