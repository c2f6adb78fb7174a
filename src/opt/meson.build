sources += files(
  'address_spaces.c',
  'by_value.c',
  'import.c',
  'inline.c',
  'inline_plan.c',
  'pointers.c',
  'promote.c',
  'reflect.c',
  'reinterpret.c',
  'slices.c',
  'variables.c',
)
