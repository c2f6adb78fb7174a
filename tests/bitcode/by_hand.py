"""Modules in the dialect of LLVM 3.8, with one function `i32 @f(i32)`, which is value 0."""

from bitcode.writer import Block, record

MODULE, LISTS, GROUPS, CONSTANTS, BODY = range(8, 13)
NAMES, METADATA, ATTACHMENTS, TYPES = range(14, 18)
I32, FUNCTION, POINTER, FIRST_NEW_TYPE = range(4)
BASIC_TYPES = [record(7, 32), record(21, 0, I32, I32), record(8, I32, 0)]
ONE_BLOCK, RETURN_LAST = record(1, 1), record(10, 1)
RETURNS = [ONE_BLOCK, RETURN_LAST]


def header(type_=FUNCTION, attributes=0) -> str:
    return record(8, type_, 0, 0, 0, attributes, 0)


def module(body=RETURNS, types=(), items=(), function=None, version=1, name=b"f") -> Block:
    first = [record(1, version), Block(TYPES, [*BASIC_TYPES, *types]), function or header()]
    bodies = [Block(BODY, body)] if body else []
    return Block(MODULE, [*first, *items, *bodies, Block(NAMES, [record(1, 0, *name)])])


def returning(*constants: str, types=()) -> Block:
    """The constants are the values from 2 on, and the last is returned."""
    return module([ONE_BLOCK, Block(CONSTANTS, list(constants)), RETURN_LAST], types)


def running(*instructions: str) -> Block:
    return module([ONE_BLOCK, *instructions, RETURN_LAST])


def sums(count: int, second) -> list[str]:
    """Each constant adds the one before it to the value that `second` gives for that one."""
    return [record(4, 2), *[record(10, 0, value, second(value)) for value in range(2, count + 1)]]
