sources += files(
  'attributes.c',
  'bitstream.c',
  'body.c',
  'constants.c',
  'globals.c',
  'index.c',
  'instructions.c',
  'lines.c',
  'metadata.c',
  'operators.c',
  'statements.c',
  'types.c',
)
