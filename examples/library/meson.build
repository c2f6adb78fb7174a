# Uses an installed libptxc, or else a checkout in subprojects/ptxc.
project('compile', 'c')
executable('compile', 'compile.c', dependencies: dependency('ptxc', fallback: 'ptxc'))
