"""A reader of the DWARF in PTX, and a debugger that uses it."""
