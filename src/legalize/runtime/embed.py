"""Writes the C file that holds the runtime's IR: embed.py OUTPUT INPUT..."""

import sys
from pathlib import Path


def main(output: str, *inputs: str) -> None:
    lines = ['#include "legalize/runtime.h"', '#include "base/source.h"']
    entries = []
    for index, path in enumerate(map(Path, inputs)):
        data = path.read_bytes()
        numbers = ",".join(map(str, data))
        lines.append(
            f"static const char FILE_{index}[{len(data)} + SOURCE_PADDING] = {{{numbers}}};"
        )
        entries.append(f'{{"runtime/{path.name}", FILE_{index}, {len(data)}}}')
    lines.append(f"const RuntimeFile RUNTIME_FILES[] = {{{', '.join(entries)}, {{0}}}};")
    Path(output).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
