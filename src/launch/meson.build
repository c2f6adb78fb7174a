launcher_sources = client_sources + files(
  'device.c',
  'driver.c',
  'jobs.c',
  'main.c',
  'process.c',
  'scratch.c',
  'words.c',
)
