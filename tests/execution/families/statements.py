"""What the blocks of a random control flow graph do. All of it is defined for every value."""

from execution import regions
from execution.builder import Builder, Value
from execution.case import LOOP_HINTS
from execution.ir_types import (
    DOUBLE,
    FLOAT,
    GENERIC,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    Array,
    Float,
    Integer,
    Pointer,
    Struct,
    Type,
    Vector,
    allocation_size,
    leaves,
    store_size,
)
from execution.semantics import operations_on

# The first two variables: how many edges back may yet be taken, and a hash of the path so far.
FUEL, TRACE = range(2)
VARIABLE_TYPES = (I1, I8, I16, I32, I32, I64, Integer(13), I128, FLOAT, DOUBLE, HALF)
VARIABLE_TYPES += (Vector(2, I16), Vector(4, I8), Vector(3, I32), Struct((I32, I8)))
ACCESS_TYPES = (I8, I16, I32, I32, I32, I64, FLOAT, DOUBLE, Vector(2, I16), Vector(2, I32))
RECORDS = (Struct((I32, I32, I64)), Struct((I16, Array(2, I8), I32)), Array(4, I32))
TOTAL_OPERATIONS = ("add", "sub", "mul", "xor", "xor", "and", "or", "smax", "umin", "fshl")
# A pointer variable is aligned to 16, and has this many bytes of its region ahead of it.
REACH = 32
REGION_SIZE = REACH + 16


class Statements:
    """The state at the point where the next instruction goes, and the ways to advance it."""

    def __init__(self, builder: Builder):
        self.builder, self.random = builder, builder.random
        self.label = "entry"
        self.available: list[Value] = []
        types = self.random.sample(VARIABLE_TYPES, self.random.randint(1, 3)) * 2
        self.variables = [builder.input_among(I32, range(4, 20)), builder.input(I32)]
        self.variables += [builder.operand(type) for type in types]
        self.regions = [
            regions.writable(builder, space, regions.noise(builder, REGION_SIZE))
            for space in self.random.choices(regions.WRITABLE_SPACES, k=self.random.randrange(4))
        ]
        self.starts = [regions.generic(builder, region.start) for region in self.regions]
        self.variables += self.random.choices(self.starts, k=2) if self.starts else []
        self.slots = [(self._allocate(type), type) for type in types[: self.random.randrange(3)]]
        self.record = self.random.choice(RECORDS)
        self.records = [self._allocate(self.record) for _ in range(self.random.choice((0, 2)))]

    def _allocate(self, type: Type) -> Value:
        slot = self.builder.emit(GENERIC, f"alloca {type}, align 16")
        self.builder.store(self.builder.operand(type), slot, 16)
        return slot

    def start_block(self, label: str) -> None:
        self.label = label
        self.builder.label(label)

    def write_some(self, block_number: int) -> None:
        self._record_in_trace(self.builder.constant(I32, block_number + 1))
        kinds = [self._compute, self._compute, self._swap, self._call, self._counted_loop]
        kinds += [self._accesses] * 4 + [self._repoint] if self.regions else []
        kinds += [self._use_slot] * 2 if self.slots else []
        kinds += [self._use_record] * 2 if self.records else []
        for kind in self.random.choices(kinds, k=self.random.randint(0, 4)):
            kind()

    def write_results(self) -> None:
        builder = self.builder
        for value in self.variables + self.random.sample(
            self.available, min(3, len(self.available))
        ):
            builder.output(builder.load(I32, value, 16) if value.type == GENERIC else value)
        for slot, type in self.slots + [(each, self.record) for each in self.records]:
            builder.output(builder.load(type, slot, 16))
        for region in self.regions:
            regions.copy_out(builder, region)

    def pick(self, type: Type) -> Value:
        """A value of the type: a variable, something from a dominating block, or a new one."""
        pool = self.variables if self.builder.chance(0.7) else self.available
        candidates = [value for value in pool if value.type == type]
        if candidates and self.builder.chance(0.9):
            return self.random.choice(candidates)
        if type == GENERIC:
            return self.random.choice(self.starts)
        if isinstance(type, Integer) and self.builder.chance(0.6):
            return self.builder.resized(self.variables[TRACE], type)
        return self.builder.constant(type)

    def condition(self) -> Value:
        types = [
            each.type for each in self.variables[TRACE:] if isinstance(each.type, Integer | Float)
        ]
        type = self.random.choice(types)
        if self.builder.chance(0.5):
            bit = self.builder.constant(I32, self.random.randrange(32))
            return self.builder.resized(
                self.builder.combine("lshr", self.variables[TRACE], bit), I1
            )
        names = [name for name in operations_on(type) if name[1:5] == "cmp " and name[0] in "if"]
        name = self.random.choice([name for name in names if "samesign" not in name])
        return self.builder.combine(name, self.pick(type), self.pick(type))

    def _record_in_trace(self, value: Value) -> None:
        if isinstance(value.type, Integer):
            scaled = self.builder.combine(
                "mul", self.variables[TRACE], self.builder.constant(I32, 0x9E3779B1)
            )
            turned = self.builder.combine("fshl", scaled, scaled, self.builder.constant(I32, 13))
            self.variables[TRACE] = self.builder.combine(
                "add", turned, self.builder.resized(value, I32)
            )

    def _assign(self, value: Value) -> None:
        """Makes the value matter to the result."""
        self.available.append(value)
        places = [
            index for index in self._data_indices() if self.variables[index].type == value.type
        ]
        if places:
            self.variables[self.random.choice(places)] = value
        self._record_in_trace(value)

    def _data_indices(self) -> range:
        return range(TRACE + 1, len(self.variables))

    def _data_type(self) -> Type:
        return self.variables[self.random.choice(self._data_indices())].type

    def _computed(self, left: Value, right: Value) -> Value:
        type = left.type
        if isinstance(type, Struct | Pointer) or self.builder.chance(0.15):
            return self.builder.emit(type, f"select {self.condition()}, {left}, {right}")
        if isinstance(type, Float):
            return self.builder.combine(self.random.choice(("fadd", "fsub", "fmul")), left, right)
        name = self.random.choice(TOTAL_OPERATIONS)
        return self.builder.combine(name, left, right, *[self.pick(type)] * (name == "fshl"))

    def _compute(self) -> None:
        type = self._data_type()
        self._assign(self._computed(self.pick(type), self.pick(type)))

    def _swap(self) -> None:
        """No instruction, but the phis ahead now form a cycle."""
        type = self._data_type()
        places = [index for index in self._data_indices() if self.variables[index].type == type]
        values = [self.variables[index] for index in places]
        for index, value in zip(places, values[1:] + values[:1], strict=True):
            self.variables[index] = value

    def _call(self) -> None:
        """A small function with two returns and a frame, that may write through a pointer."""
        builder, type, name = self.builder, self._data_type(), self.builder.symbol("helper")
        pointers = self.records + ([self.pick(GENERIC)] if self.regions else [])
        target = self.random.choice(pointers) if pointers else Value(GENERIC, "null")
        attribute = self.random.choice(("", "", "alwaysinline", "noinline"))
        parameters = f"i1 %which, {type} %first, {type} %second, i32 %word, ptr %target"
        with builder.function(f"internal {type} {name}({parameters}) {attribute}"):
            builder.do(f"%slot = alloca {type}")
            builder.do(f"store {type} %second, ptr %slot")
            builder.do("br i1 %which, label %early, label %late")
            builder.label("early")
            builder.do(f"ret {type} %first")
            builder.label("late")
            if pointers:
                builder.do("store i32 %word, ptr %target")
            builder.do(f"ret {builder.emit(type, f'load {type}, ptr %slot')}")
        for _ in range(self.random.randint(1, 2)):
            arguments = (self.condition(), self.pick(type), self.pick(type), self.pick(I32), target)
            self._assign(
                builder.emit(type, f"call {type} {name}({', '.join(map(str, arguments))})")
            )

    def _counted_loop(self) -> None:
        builder, random = self.builder, self.random
        type, step = random.choice((I8, I32, I32, I64)), random.choice((1, 1, 2, -1))
        trips = builder.constant(type, random.randint(1, 8))
        if builder.chance(0.3):
            trips = builder.combine("and", self.pick(type), builder.constant(type, 7))
            trips = builder.combine("add", trips, builder.constant(type, 1))
        first = builder.constant(type, random.choice((0, 0, 3, type.sign - 3)))
        end = builder.combine(
            "add", first, builder.combine("mul", trips, builder.constant(type, step))
        )
        if trips.rows:
            end = builder.constant(type, first.rows[0][0] + trips.rows[0][0] * step)
        base = self.pick(GENERIC) if self.regions else None
        before, body, after = self.label, builder.fresh("loop"), builder.fresh("after")
        builder.do(f"br label %{body}")
        self.start_block(body)
        position, initial = len(builder.lines), self.variables[TRACE]
        counter, self.variables[TRACE] = (
            Value(type, f"%{body}.counter"),
            Value(I32, f"%{body}.trace"),
        )
        self._record_in_trace(counter)
        if base:
            index = builder.combine("and", counter, builder.constant(type, 7))
            place = builder.emit(GENERIC, f"getelementptr inbounds i32, {base}, {index}")
            self._record_in_trace(builder.load(I32, place, 4))
            builder.store(self.variables[TRACE], random.choice((place, base)), 4)
        following = builder.combine("add", counter, builder.constant(type, step))
        hint = f", !llvm.loop !{random.randrange(len(LOOP_HINTS))}" if builder.chance(0.8) else ""
        again = builder.emit(I1, f"icmp ne {following}, {end.name}")
        builder.do(f"br {again}, label %{body}, label %{after}{hint}")
        builder.lines[position:position] = [
            f"  {counter.name} = phi {type} [{first.name}, %{before}], [{following.name}, %{body}]",
            f"  %{body}.trace = phi i32 [{initial.name}, %{before}], "
            f"[{self.variables[TRACE].name}, %{body}]",
        ]
        self.start_block(after)
        self.available.append(counter)

    def _repoint(self) -> None:
        region = self.random.choice(self.regions)
        distance = self.builder.combine("and", self.pick(I32), self.builder.constant(I32, 16))
        moved = self.builder.offset(region.start, self.random.choice((distance, 16)))
        self._assign(regions.generic(self.builder, moved))

    def _accesses(self) -> None:
        """Neighbouring accesses that invite merging, with others between them that may alias."""
        random, type = self.random, self.random.choice(ACCESS_TYPES)
        size, base, storing = store_size(type), self._base(), self.builder.chance(0.5)
        count = random.choice((2, 2, 3, 4, 4))
        first = random.choice((0, 0, random.randrange(0, REACH - count * size + 1, size)))
        offsets = [first + index * size for index in range(count)]
        if self.builder.chance(0.3):
            offsets = random.sample(offsets + offsets[:1], count + 1)
        for offset in offsets:
            self._access(type, base, offset, storing)
            if self.builder.chance(0.25):
                other = random.choice(ACCESS_TYPES)
                near = random.choice(offsets) & -store_size(other)
                self._access(
                    other, random.choice((base, self._base())), near, self.builder.chance(0.6)
                )

    def _base(self) -> Value:
        return (
            self.pick(GENERIC)
            if self.builder.chance(0.6)
            else self.random.choice(self.regions).start
        )

    def _access(self, type: Type, base: Value, offset: int, storing: bool) -> None:
        builder = self.builder
        pointer, known = builder.offset(base, offset), offset | 16
        align = known & -known if builder.chance(0.85) else store_size(type)
        # Floats pass through integers here, since the bits of a computed NaN are unspecified.
        bits = Integer(type.bits)
        if storing:
            builder.store(self._recast(self.pick(bits), type), pointer, align)
        else:
            value = self._recast(builder.load(type, pointer, align), bits)
            self._assign(value)
            if bits == I64:
                self._record_in_trace(builder.combine("lshr", value, builder.constant(I64, 32)))

    def _recast(self, value: Value, type: Type) -> Value:
        return (
            value if value.type == type else self.builder.emit(type, f"bitcast {value} to {type}")
        )

    def _use_slot(self) -> None:
        slot, type = self.random.choice(self.slots)
        if self.builder.chance(0.5):
            self.builder.store(self.pick(type), slot, 16)
        else:
            volatile = "volatile " * self.builder.chance(0.05)
            self._assign(self.builder.emit(type, f"load {volatile}{type}, {slot}, align 16"))

    def _use_record(self) -> None:
        """Uses a struct on the stack by member, as a whole, or across its members' bounds."""
        builder, random = self.builder, self.random
        record, other = random.sample(self.records, 2)
        size = allocation_size(self.record)
        match random.randrange(9):
            case 0 | 1:
                length = random.choice((size, size, 4, 6))
                if self.regions and builder.chance(0.3):
                    record, other = random.sample((record, self.pick(GENERIC)), 2)
                builder.call(None, "memcpy.p0.p0.i64", record, other, f"i64 {length}", "i1 false")
            case 2:
                length = f"i64 {random.randint(1, size)}"
                builder.call(None, "memset.p0.i64", record, self.pick(I8), length, "i1 false")
            case 3:
                type = random.choice(ACCESS_TYPES)
                offset = random.randrange(0, size, store_size(type))
                self._access(type, record, offset, builder.chance(0.5))
            case 4 if builder.chance(0.4):
                index = builder.combine("and", self.pick(I32), builder.constant(I32, size - 1))
                self._assign(builder.load(I8, builder.offset(record, index), 1))
            case 5 if builder.chance(0.3):
                either = builder.emit(GENERIC, f"select {self.condition()}, {record}, {other}")
                self._access(I32, either, 4, builder.chance(0.5))
            case _:
                leaf = random.choice(list(leaves(self.record)))
                self._access(leaf.type, record, leaf.offset, builder.chance(0.5))
