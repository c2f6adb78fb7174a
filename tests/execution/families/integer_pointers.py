"""Pointers made from integers, which may lead into any object whose address was taken.

Each address is computed from that of a decoy in another space, so it goes wrong if a compiler takes
the integer's history for the pointer's.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

from execution import tracking
from execution.builder import Builder, Value
from execution.ir_types import GENERIC, I64, Pointer
from execution.regions import SPACE_NAMES
from execution.tracking import Tracked


def generate(builder: Builder) -> None:
    spaces = builder.random.choices(list(SPACE_NAMES), k=2)
    through_integer(builder.random.choice(ROUTES), *spaces, builder)


def fixed() -> Iterator:
    for arguments in product(ROUTES, SPACE_NAMES, SPACE_NAMES):
        yield partial(through_integer, *arguments)


def _address(builder: Builder, pointer: Value) -> Value:
    return builder.emit(I64, f"ptrtoint {pointer} to i64")


def _binary(builder: Builder, name: str, left: Value, right: Value) -> Value:
    return builder.emit(I64, f"{name} {left}, {right.name}")


def _distance(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    distance = _binary(builder, "sub", _address(builder, target), _address(builder, decoy))
    return tracking.handed_on(builder, distance, slot) if builder.chance(0.7) else distance


def plus_distance(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    operands = [_address(builder, decoy), _distance(builder, decoy, target, slot)]
    return _binary(builder, "add", *builder.random.sample(operands, 2))


def moved_by_distance(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    """The moved pointer may reach only the decoy, but its address may reach the target."""
    distance = _distance(builder, decoy, target, slot)
    return _address(builder, builder.emit(GENERIC, f"getelementptr i8, {decoy}, {distance}"))


def self_relative(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    """The slot holds the distance from itself."""
    builder.store(_distance(builder, slot, target, slot), slot, 8)
    return _binary(builder, "add", _address(builder, slot), builder.load(I64, slot, 8))


def xor_link(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    link = _binary(builder, "xor", _address(builder, decoy), _address(builder, target))
    link = tracking.handed_on(builder, link, slot)
    return _binary(builder, "xor", _address(builder, decoy), link)


def masked_choice(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    zero = builder.input_among(I64, [0])
    nothing = _binary(builder, "and", _address(builder, decoy), zero)
    return _binary(builder, "or", nothing, _address(builder, target))


def tagged(builder: Builder, decoy: Value, target: Value, slot: Value) -> Value:
    tag = _binary(builder, "and", _address(builder, decoy), builder.constant(I64, 3))
    tag = _binary(builder, "xor", tag, builder.input_among(I64, range(4)))
    word = tracking.handed_on(builder, _binary(builder, "or", _address(builder, target), tag), slot)
    return _binary(builder, "and", word, builder.constant(I64, -4))


ROUTES = (plus_distance, moved_by_distance, self_relative, xor_link, masked_choice, tagged)


def _some_word(builder: Builder, start: Tracked) -> Tracked:
    if builder.chance(0.3):
        return start
    return tracking.step(builder, start, tracking.to_some_word(builder, start))


def through_integer(route, decoy_space: Pointer, space: Pointer, builder: Builder) -> None:
    names = f"from {SPACE_NAMES[decoy_space]} to {SPACE_NAMES[space]}"
    builder.subject = f"inttoptr by {route.__name__.replace('_', ' ')} {names}"
    objects = [tracking.new_object(builder, each) for each in (decoy_space, space)]
    slot = tracking.new_slot(builder)
    decoy, target = (
        _some_word(builder, tracking.generic(builder, tracking.start_of(builder, each)))
        for each in objects
    )
    # An access before and one after show a load or store that was moved past the other's.
    if builder.chance(0.5):
        tracking.access(builder, target)
    address = target.held_in(route(builder, decoy.value, target.value, slot))
    if builder.chance(0.3):
        address = tracking.either(builder, address, decoy.held_in(_address(builder, decoy.value)))
    if builder.chance(0.5):
        address = address.held_in(tracking.handed_on(builder, address.value, slot))
    pointer = address.held_in(builder.emit(GENERIC, f"inttoptr {address.value} to ptr"))
    truths = (each is objects[1] for each in pointer.objects)
    tracking.output_truth(builder, f"icmp eq {pointer.value}, {target.value.name}", truths)
    tracking.access(builder, _some_word(builder, pointer))
    tracking.access(builder, builder.random.choice((target, target, decoy)))
    tracking.copy_out(builder, objects)
