"""Random changes to real modules, each run at -O0 and at -O2. See __main__.py."""

import re

# These match IR as LLVM prints it, with a name for each value.
NAME = r'%(?:"[^"]*"|[-\w.$]+)'
OPERAND = rf"(?:{NAME}|splat \([^)]*\)|<[^<>]*>|[-+\w.]+)"
SCALAR = r"(?:i\d+|half|bfloat|float|double)"
NUMBER = rf"(?:{SCALAR}|<\d+ x {SCALAR}>)"
RESULT = rf"  (?P<result>{NAME}) = (?P<opcode>\w+) (?P<flags>(?:[a-z]+ )*?)(?P<type>{NUMBER}) "
# An icmp or fcmp has its predicate as its last flag.
BINARY = re.compile(rf"{RESULT}(?P<a>{OPERAND}), (?P<b>{OPERAND})(?:, !.*)?$")
CAST = re.compile(rf"{RESULT}(?P<a>{OPERAND}) to (?P<to>{NUMBER})(?:, !.*)?$")
