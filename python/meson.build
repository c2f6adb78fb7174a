# The module calls the libraries through ctypes, so nothing here depends on Python's version.
python.install_sources(
  'ptxc/__init__.py',
  'ptxc/_compile.py',
  'ptxc/_imports.py',
  'ptxc/_libdevice.py',
  'ptxc/_library.py',
  'ptxc/_patches.py',
  'ptxc/_stand_in.py',
  'ptxc/numba.py',
  'ptxc/py.typed',
  'ptxc/triton.py',
  subdir: 'ptxc',
)

# A wheel has no place for man pages, but pip puts its data at the top of the environment.
foreach page : man_pages
  section = import('fs').name(page).split('.')[1]
  install_data(page, install_dir: get_option('datadir') / 'share/man/man@0@'.format(section))
endforeach
