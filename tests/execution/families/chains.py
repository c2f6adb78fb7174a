"""Short expressions: the shapes that a compiler fuses or reasons about, and random ones."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from execution import exact, sampling
from execution.builder import Builder, Undefined, Value, kind_of
from execution.ir_types import (
    FLOATS,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    Float,
    Integer,
    Type,
    shaped_like,
)
from execution.semantics import Operation, casts_between, operations_on

# In an idiom, a to d are variables and a capital letter is a constant, as `_leaf` describes. A name
# keeps its value within one idiom. `x|y` is either operation, and a dot stands for a space. A cast
# names its result: `T` is the idiom's type, `W` twice as wide, `H` half as wide, `N` any narrower.
EXTEND = "sext|zext|zext.nneg"
DIVIDE = "sdiv|udiv|srem|urem"
SHIFT = "shl|lshr|ashr"
ORDER = "icmp.slt|icmp.sle|icmp.sgt|icmp.sge|icmp.ult|icmp.ule|icmp.ugt|icmp.uge"
COMPARE = f"icmp.eq|icmp.ne|{ORDER}"
INTEGER_IDIOMS = (
    "(add (mul a b) c)",
    "(add|sub c (mul a K))",
    "(sub (mul a b) c)",
    "(add (shl a S) K)",
    "(mul (sext:W a) (sext:W b))",
    "(mul (zext:W a) (zext:W b))",
    "(mul (sext:W a) (zext:W b))",
    "(mul (sext:W a) (sext|zext:W K))",
    "(mul (zext:W a) (sext|zext:W K))",
    "(shl (sext:W a) (zext:W S))",
    "(shl (zext:W a) (zext:W S))",
    "(add (mul (sext:T (trunc:H a)) (sext:T (trunc:H b))) c)",
    "(add (mul (zext:T (trunc:H a)) (zext:T (trunc:H b))) c)",
    "(trunc:T (lshr|ashr (mul (sext:W a) (sext:W b)) (zext:W B)))",
    "(trunc:T (lshr|ashr (mul (zext:W a) (zext:W b)) (zext:W B)))",
    "(trunc:T (lshr|ashr (mul (sext|zext:W a) (sext|zext:W K)) (zext:W B)))",
    f"({EXTEND}:W (mul.nsw|mul.nuw|mul s t))",
    f"({EXTEND}:W (shl.nsw|shl.nuw|shl s S))",
    f"({EXTEND}:W (add.nsw|add.nuw|add|sub.nsw|or.disjoint a L))",
    "(and (lshr a S) M)",
    "(and (ashr a S) M)",
    "(and (lshr|ashr a (and b L)) M)",
    "(lshr (and a F) S)",
    "(ashr (and a F) S)",
    "(lshr (shl a S) R)",
    "(ashr (shl a S) R)",
    "(lshr|ashr (shl a S) S)",
    "(shl (lshr|ashr a S) R)",
    f"({SHIFT} ({SHIFT} a S) R)",
    f"({SHIFT} a (and b (sub B 1)))",
    f"({SHIFT} K (urem a B))",
    "(or (and a (xor F -1)) (and (shl b S) F))",
    "(or|add|xor (shl a S) (lshr a|b (sub B S)))",
    "(or (shl a (urem b B)) (lshr a (urem (sub 0 b) B)))",
    "(fshl|fshr a a b|S|K)",
    "(or|or.disjoint (shl (zext:W a) (zext:W B)) (sext|zext:W b))",
    f"({EXTEND}:T (trunc:N a))",
    f"({EXTEND}:T (trunc:N (lshr|ashr a S)))",
    f"(and ({EXTEND}:T (trunc:N a)) M)",
    f"(and ({EXTEND}:W a) (zext:W M))",
    f"({EXTEND}:W ({EXTEND}:T (trunc:N a)))",
    "(sdiv a K|P|L)",
    "(udiv a K|P|L)",
    "(srem a K|P|L)",
    "(urem a K|P|L)",
    "(sdiv.exact|udiv.exact (mul s L) L)",
    "(add (sdiv a b) (srem|urem a b))",
    "(add (udiv a b) (srem|urem a b))",
    f"({DIVIDE} ({EXTEND}:W a) ({EXTEND}:W b|K))",
    f"({DIVIDE} (add|mul|xor a b) (add|or c 1))",
    f"(select ({ORDER} a b) a b)",
    f"(select ({ORDER} a K) K a)",
    f"(select ({ORDER} a 0) (sub 0 a) a)",
    f"(select ({COMPARE} a b) 0|1|-1 0|1|-1)",
    f"(select (xor ({COMPARE} a b) -1) c d)",
    f"(select (and|or|xor ({COMPARE} a b) ({COMPARE} c K)) a d)",
    f"(add|sub|and c (sext|zext:T ({COMPARE} a b)))",
    f"({COMPARE} (add|sub|mul|and|xor a b|K) c|0|K)",
    f"({COMPARE} ({EXTEND}:W a) (sext|zext:W b|K))",
    f"({COMPARE} (and a P|M) 0|P)",
    f"({COMPARE} ({SHIFT} a S) K|0)",
    "(and|or|xor (xor a -1) b)",
    "(add|sub|mul|and|or|xor (add|sub|mul|and|or|xor a K) L|M|F)",
    "(add|sub|and|or|xor (add|sub|and|or|xor a b) a|b)",
    "(smin|umin (smax|umax a K) L|M)",
    "(trunc:N (ctpop|ctlz|cttz|abs|bitreverse (add a b)))",
)
FLOAT_IDIOMS = (
    "(fadd|fsub (fmul a b) c)",
    "(fadd|fsub c (fmul a b))",
    "(fadd|fsub (fneg (fmul a b)) c)",
    "(fadd.contract (fmul.contract s t) u)",
    "(fsub.contract (fmul.contract s t) u)",
    "(fsub.contract u (fmul.contract s t))",
    "(fadd|fsub|fmul|fdiv a 0|1|-1|2|P)",
    "(fadd|fsub|fmul|fdiv 0|1|-1 a)",
    "(fadd|fsub|fmul|fdiv (fneg|fabs a) (fneg b))",
    "(fneg|fabs (fneg|fabs (fsub a b)))",
    "(fdiv 1 (sqrt a))",
    "(minnum|minimum (maxnum|maximum a b|0) c|1)",
    "(maxnum (maxnum a b) c)",
    "(select (fcmp.olt|fcmp.ult|fcmp.oge|fcmp.uge a b) a b)",
    "(xor (fcmp.olt|fcmp.ule|fcmp.oeq|fcmp.one|fcmp.ord a b) -1)",
    "(fcmp.oeq|fcmp.une|fcmp.olt|fcmp.uno (fabs a) a|K)",
    "(fptosi|fptoui|fptosi.sat|fptoui.sat:N (floor|ceil|trunc|rint|round s|a))",
    "(sitofp|uitofp:T (fptosi.sat|fptoui.sat:N a))",
)
# What these give depends on the bits of a NaN, which arithmetic does not fix.
SEES_NAN_BITS = ("copysign", "is.fpclass")


def generate(builder: Builder) -> None:
    element = sampling.scalar_type(builder.random, widest=128)
    type = element if builder.chance(0.75) else sampling.vector_of(builder.random, element)
    if builder.chance(0.5):
        idioms = FLOAT_IDIOMS if isinstance(element, Float) else INTEGER_IDIOMS
        idiom(builder.random.choice(idioms), type, builder)
    else:
        random_chain(type, builder)


def fixed() -> Iterator:
    for type in (I8, I16, I32, I64, Integer(21), I128, sampling.PACKED_TYPES[0]):
        yield from (partial(idiom, text, type) for text in INTEGER_IDIOMS)
    for type in (*FLOATS, *sampling.PACKED_TYPES[2:]):
        yield from (partial(idiom, text, type) for text in FLOAT_IDIOMS)
    yield from [generate] * 200


def idiom(text: str, type: Type, builder: Builder) -> None:
    builder.subject = f"{text.replace(COMPARE, 'icmp').replace(ORDER, 'icmp')} {kind_of(type)}"
    for _ in range(3 if "|" in text or re.search("[A-SV-Z]", text) else 1):
        tokens = iter(re.findall(r"[()]|[^\s()]+", text))
        builder.output(_expression(builder, type, next(tokens), tokens, {}))


def _expression(
    builder: Builder, type: Type, token: str, rest: Iterator[str], names: dict
) -> Value:
    if token != "(":
        name = builder.random.choice(token.split("|"))
        if name not in names:
            names[name] = _leaf(builder, type, name)
        return names[name]
    choices, _, target = next(rest).partition(":")
    operands = []
    while (token := next(rest)) != ")":
        # The -1 of a `not` has the type of what it negates.
        like = operands[0].type if token == "-1" and choices == "xor" else type
        operands.append(_expression(builder, like, token, rest, names if like == type else {}))
    name = builder.random.choice(choices.split("|"))
    element = operands[-1].type.element
    table = operations_on(element)
    if target:
        table = casts_between(element, _cast_target(builder, type.element, target))
    return builder.apply(_look_up(table, name), operands)[0]


def _look_up(table: dict[str, Operation], name: str) -> Operation:
    plain, _, flag = name.partition(".")
    if flag == "contract":
        # Small operands make the product exact, so fusing it changes nothing.
        found = table[plain]
        template = found.template.replace(plain, f"{plain} contract")
        return Operation(name, found.operands, found.results, found.compute, template)
    found = table.get(name) or table.get(f"{plain} {flag}")
    if not found:
        raise Undefined(name)
    return found


def _cast_target(builder: Builder, element, letter: str):
    if letter == "N":
        widest = 64 if isinstance(element, Float) else element.bits - 1
        return sampling.integer_type(builder.random, widest)
    return {"T": element, "W": Integer(2 * element.bits), "H": Integer(-(-element.bits // 2))}[
        letter
    ]


def _leaf(builder: Builder, type: Type, name: str) -> Value:
    random, element = builder.random, type.element
    if isinstance(element, Float):
        return _float_leaf(builder, type, name)
    bits = element.bits
    match name:
        case "a" | "b" | "c" | "d":
            return builder.input(type)
        case "s" | "t":  # small variables, for which flags tend to hold
            limit = 1 << random.randint(0, (bits - 1) // 2)
            return builder.input_among(type, range(-1, 2) if limit == 1 else _some(builder, limit))
        case "K":  # any constant
            return builder.constant(type, sampling.pattern(random, element))
        case "S" | "R":  # shift amounts
            amount = random.choice((random.randrange(bits), random.randrange(0, bits, 8), bits - 1))
            return builder.constant(type, amount)
        case "M":  # a mask of low bits
            width = random.choice((random.randint(1, bits), random.randint(1, bits), 8, 16))
            return builder.constant(type, (1 << width) - 1)
        case "F":  # a mask of one field
            return builder.constant(
                type, (1 << random.randint(1, bits)) - 1 << random.randrange(bits)
            )
        case "P":  # a power of two, or its negation
            return builder.constant(type, random.choice((1, 1, -1)) << random.randrange(bits))
        case "L":  # a little number
            return builder.constant(type, random.choice((3, 5, 6, 7, 10, 14, 15, 100, -3, -7)))
        case "B":  # the width
            return builder.constant(type, bits)
    return builder.constant(type, int(name))


def _some(builder: Builder, limit: int) -> list[int]:
    lowest = builder.random.choice((0, -limit))
    return [builder.random.randrange(lowest, limit) for _ in range(32)]


def _float_leaf(builder: Builder, type: Type, name: str) -> Value:
    encode = partial(exact.encode, type.element)
    match name:
        case "a" | "b" | "c":
            return _quiet_input(builder, type)
        case "s" | "t" | "u":
            return builder.input_among(type, [encode(Fraction(each, 2)) for each in range(-4, 15)])
        case "K":
            return builder.constant(type, _quiet(type, sampling.lanes(builder.random, type)))
        case "P":
            return builder.constant(
                type, encode(exact.power_of_two(builder.random.randint(-20, 15)))
            )
    return builder.constant(type, encode(int(name)))


def _quiet(type: Type, lanes: tuple) -> tuple:
    """Whether arithmetic quietens a signaling NaN is unspecified, and minnum would show it."""
    element = type.element
    if not isinstance(element, Float):
        return lanes
    return tuple(lane | element.quiet_bit if element.is_nan(lane) else lane for lane in lanes)


def _quiet_input(builder: Builder, type: Type) -> Value:
    rows = [_quiet(type, sampling.lanes(builder.random, type)) for _ in range(builder.row_count)]
    return builder.input(type, rows)


def random_chain(shape: Type, builder: Builder) -> None:
    builder.subject = f"random chain {kind_of(shape)}"
    values = [_quiet_input(builder, shape)]
    unused = []
    for _ in range(builder.random.randint(3, 10)):
        latest = values[-1] if builder.chance(0.75) else builder.random.choice(values)
        operation = _operation_for(builder, latest.type)
        types = [shaped_like(shape, each) for each in operation.operands]
        operands = [_operand_for(builder, type, values) for type in types]
        places = [index for index, type in enumerate(types) if type == latest.type]
        operands[places[0] if builder.chance(0.6) else builder.random.choice(places)] = latest
        with suppress(Undefined):
            results = builder.apply(operation, operands)
            values += results
            unused = [value for value in unused if value not in operands] + results
    for value in unused or values:
        builder.output(value)


def _operation_for(builder: Builder, type: Type) -> Operation:
    random, element = builder.random, type.element
    table = operations_on(element)
    if builder.chance(0.6 if element == I1 else 0.25):
        other = sampling.scalar_type(random, widest=sampling.WIDEST_VECTOR // type.lanes)
        table = casts_between(element, other) or table
    elif builder.chance(0.6):
        table = {name: each for name, each in table.items() if each.template and "cmp" not in name}
    excluded = (*SEES_NAN_BITS, "lround", "llround")
    return random.choice([each for name, each in table.items() if not name.startswith(excluded)])


def _operand_for(builder: Builder, type: Type, values: list[Value]) -> Value:
    earlier = [value for value in values if value.type == type]
    if earlier and builder.chance(0.3):
        return builder.random.choice(earlier)
    names = "aaKP" if isinstance(type.element, Float) else "aaasKKSSMFPL"
    return _leaf(builder, type, builder.random.choice(names))
