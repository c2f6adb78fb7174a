"""Disassembles many cubins at once. nvdisasm takes longer to start than to list a large module."""

import re
import struct
import subprocess
import tempfile
from typing import NamedTuple

FILE_HEADER = struct.Struct("<32sQQIHHHHHH")
SECTION, SYMBOL = struct.Struct("<IIQQQQIIQQ"), struct.Struct("<IBBHQQ")
SYMBOL_TABLE, STRING_TABLE = 2, 3
SIZED_ATTRIBUTE, INDIRECT_BRANCH_TARGETS = 4, 0x34
# What goes in front of each name of the cubin with that number.
PREFIX = "cubin{}___"


class Section(NamedTuple):
    name: int = 0
    type: int = 0
    flags: int = 0
    address: int = 0
    offset: int = 0
    size: int = 0
    link: int = 0
    info: int = 0
    alignment: int = 0
    entry_size: int = 0


def listings(nvdisasm: str, cubins: list[bytes]) -> dict[bytes, str]:
    """The code of each, as nvdisasm prints it but for comments and the numbers of labels.

    A cubin whose code still has relocations is left out.
    """
    cubins = [cubin for cubin in cubins if not _has_relocated_code(cubin)]
    if not cubins:
        return {}
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        file.write(_joined(cubins))
        file.flush()
        command = [nvdisasm, "--print-code", "--no-dataflow", file.name]
        # It warns that the jump tables are missing, and lists the code all the same.
        text = subprocess.check_output(command, stderr=subprocess.PIPE, text=True, errors="replace")
    parts = [""] * len(cubins)
    for part in re.split(r"\n(?=\t\.section\t)", text)[1:]:
        number = int(re.search(PREFIX.format(r"(\d+)"), part)[1])
        parts[number] += part.replace(PREFIX.format(number), "") + "\n"
    return dict(zip(cubins, parts, strict=True))


def _sections(cubin: bytes) -> list[tuple[bytes, Section]]:
    *_, start, _, _, _, _, _, count, names = FILE_HEADER.unpack_from(cubin)
    table = cubin[start : start + count * SECTION.size]
    sections = [Section(*fields) for fields in SECTION.iter_unpack(table)]
    return [(_string(cubin, sections[names].offset + each.name), each) for each in sections]


def _has_relocated_code(cubin: bytes) -> bool:
    return any(name.startswith(b".rela.text.") and each.size for name, each in _sections(cubin))


def _branch_targets(attributes: bytes) -> bytes:
    """Of a function's attributes, the one without which a jump table's targets get no labels."""
    while attributes:
        form, kind, size = struct.unpack_from("<BBH", attributes)
        end = 4 + size * (form == SIZED_ATTRIBUTE)
        if kind == INDIRECT_BRANCH_TARGETS:
            return attributes[:end]
        attributes = attributes[end:]
    return b""


def _joined(cubins: list[bytes]) -> bytes:
    """An ELF file with the code of them all, and the symbols in that code."""
    image, strings = bytearray(FILE_HEADER.size), bytearray(1)
    sections, symbols = [Section()] * 3, [bytes(SYMBOL.size)]

    def placed(data: bytes, section: Section) -> Section:
        image.extend(bytes(-len(image) % max(section.alignment, 1)) + data)
        return section._replace(offset=len(image) - len(data), size=len(data))

    def renamed(name: bytes, number: int) -> int:
        start = len(strings)
        strings.extend(
            re.sub(rb"^(\.text\.|\.nv\.info\.)?", rb"\1" + PREFIX.format(number).encode(), name)
        )
        strings.append(0)
        return start

    for number, cubin in enumerate(cubins):
        named, moved = _sections(cubin), {}
        old = [section for _, section in named]
        for index, (name, section) in enumerate(named):
            if name.startswith(b".text."):
                moved[index] = len(sections)
                header = section._replace(name=renamed(name, number), link=2)
                sections.append(placed(_contents(cubin, section), header))
        for name, section in named:
            if name.startswith(b".nv.info."):
                header = section._replace(name=renamed(name, number), info=moved[section.info])
                targets = _branch_targets(_contents(cubin, section))
                sections.append(placed(targets, header._replace(link=2)))
        (symbol_table,) = (section for section in old if section.type == SYMBOL_TABLE)
        entries = SYMBOL.iter_unpack(_contents(cubin, symbol_table))
        for position, (name, info, other, index, value, size) in enumerate(entries):
            if index in moved:
                # The section of a function names the function's symbol.
                if old[index].info & 0xFFFFFF == position:
                    sections[moved[index]] = sections[moved[index]]._replace(info=len(symbols))
                name = renamed(_string(cubin, old[symbol_table.link].offset + name), number)
                symbols.append(SYMBOL.pack(name, info, other, moved[index], value, size))
    own_names = len(strings), len(strings) + 8
    sections[1] = placed(strings + b".strtab\0.symtab\0", Section(own_names[0], STRING_TABLE))
    header = Section(own_names[1], SYMBOL_TABLE, link=1, alignment=8, entry_size=SYMBOL.size)
    sections[2] = placed(b"".join(symbols), header._replace(info=len(symbols)))
    table = placed(b"".join(SECTION.pack(*each) for each in sections), Section(alignment=8))
    start, _, _, flags, size, *_ = FILE_HEADER.unpack_from(cubins[0])
    fields = start, 0, table.offset, flags, size, 0, 0, SECTION.size, len(sections), 1
    FILE_HEADER.pack_into(image, 0, *fields)
    return bytes(image)


def _contents(cubin: bytes, section: Section) -> bytes:
    return cubin[section.offset : section.offset + section.size]


def _string(cubin: bytes, start: int) -> bytes:
    return cubin[start : cubin.index(0, start)]
