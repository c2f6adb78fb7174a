"""Writes bitstreams by hand, for the files that no LLVM would write."""

from dataclasses import dataclass

END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, UNABBREVIATED = range(4)
ITEM_WIDTH = 4


def fixed(number: int, width: int) -> str:
    """Bits are kept as text, in the order in which they are read."""
    return f"{number:0{width}b}"[::-1]


def variable(number: int, width: int) -> str:
    more, chunk = divmod(number, 1 << (width - 1))
    return fixed(chunk, width - 1) + ("1" + variable(more, width) if more else "0")


def padded(bits: str) -> str:
    return bits + "0" * (-len(bits) % 32)


def record(code: int, *fields: int) -> str:
    numbers = code, len(fields), *fields
    return fixed(UNABBREVIATED, ITEM_WIDTH) + "".join(variable(number, 6) for number in numbers)


@dataclass
class Block:
    """Its items are blocks, or bits."""

    id: int
    items: list

    def append_to(self, bits: str, outer_width: int) -> str:
        content = ""
        for item in self.items:
            content = (
                content + item if isinstance(item, str) else item.append_to(content, ITEM_WIDTH)
            )
        content = padded(content + fixed(END_BLOCK, ITEM_WIDTH))
        head = fixed(ENTER_BLOCK, outer_width) + variable(self.id, 8) + variable(ITEM_WIDTH, 4)
        return padded(bits + head) + fixed(len(content) // 32, 32) + content


def stream(*blocks: Block) -> bytes:
    bits = fixed(int.from_bytes(b"BC\xc0\xde", "little"), 32)
    for block in blocks:
        bits = block.append_to(bits, 2)
    return int(bits[::-1], 2).to_bytes(len(bits) // 8, "little")
