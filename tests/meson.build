subdir('interpreter')
