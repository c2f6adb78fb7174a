/* memcpy, memmove and memset: short ones as a run of accesses, others as loops. */
#include "legalize/legalizer.h"

enum { WIDEST_UNIT = 16, LONGEST_UNROLLED = 128, MOST_UNROLLED_UNITS = 16 };

typedef struct {
    Memory to, from;
    Value byte; /* what a memset writes; NO_VALUE for a copy */
} Copy;

static Type unit_type(uint32_t bytes)
{
    return bytes > WORD_BYTES ? type_vector(TYPE_I32, bytes / WORD_BYTES) : type_integer(bytes * 8);
}

/* The most bytes that can be moved at a time. */
static uint32_t unit_of(const Copy *copy)
{
    return min_u32(min_u32(copy->to.align, copy->from.align), WIDEST_UNIT);
}

static Value fetch(Legalizer *pass, const Copy *copy, Memory from, uint32_t bytes)
{
    Type type = unit_type(bytes);
    if (copy->byte == NO_VALUE)
        return load(pass, from, type);
    Value word =
        binary_with(pass, OP_MUL, convert(pass, OP_ZEXT, TYPE_I32, copy->byte), 0x01010101);
    word = resize(pass, OP_ZEXT, type_element(type), word);
    return from_lanes(pass, type, (Value[WIDEST_UNIT / WORD_BYTES]){word, word, word, word});
}

/* Everything is read before anything is written, so the two ranges may overlap. */
static void copy_straight(Legalizer *pass, const Copy *copy, uint64_t start, uint64_t end)
{
    Indices units = {0};
    for (uint64_t offset = start; offset < end; offset += bits_here(pass, LAST(units)) / 8) {
        uint32_t bytes = (uint32_t)min_u64(unit_of(copy), floor_power_of_two(end - offset));
        Value unit = fetch(pass, copy, memory_at(pass, copy->from, offset), bytes);
        PUSH(pass->scratch, units, unit);
    }
    EACH(index, units.count) {
        store(pass, memory_at(pass, copy->to, start), units.items[index]);
        start += bits_here(pass, units.items[index]) / 8;
    }
}

void copy_unrolled(Legalizer *pass, Memory to, Memory from, uint64_t size)
{
    if (size > LIMIT_VALUE_BYTES)
        FAIL(pass, "this argument is larger than the limit of %d bytes", LIMIT_VALUE_BYTES);
    for (uint64_t start = 0; start < size; start += LONGEST_UNROLLED)
        copy_straight(pass, &(Copy){to, from, NO_VALUE}, start,
                      min_u64(start + LONGEST_UNROLLED, size));
}

static Memory memory_plus(Legalizer *pass, Memory memory, Value offset, uint32_t align)
{
    offset = resize(pass, OP_ZEXT, type_here(pass, memory.address), offset);
    return (Memory){binary(pass, OP_ADD, memory.address, offset), align, .flags = memory.flags};
}

/* The range is a whole number of units. */
static void copy_in_a_loop(Legalizer *pass, const Copy *copy, Value start, Value end, uint32_t unit,
                           bool goes_backwards)
{
    Value has_work = compare(pass, PREDICATE_NE, start, end);
    if (constant_is_zero(pass->body, has_work))
        return;
    ControlRegion branch = start_if(pass, has_work, NULL, 0);
    Value done = goes_backwards ? end : start;
    ControlRegion loop = start_loop(pass, &done, 1);
    Value next = binary_with(pass, goes_backwards ? OP_SUB : OP_ADD, done, unit);
    Value offset = goes_backwards ? next : done;
    Value value = fetch(pass, copy, memory_plus(pass, copy->from, offset, unit), unit);
    store(pass, memory_plus(pass, copy->to, offset, unit), value);
    end_loop(pass, loop, compare(pass, PREDICATE_NE, next, goes_backwards ? start : end), &next);
    end_if(pass, branch, NULL);
}

static void copy_tail(Legalizer *pass, const Copy *copy, Value start, Value end,
                      bool goes_backwards)
{
    uint64_t known_start = 0;
    uint64_t known_end = 0;
    if (constant_read(pass->body, start, &known_start) &&
        constant_read(pass->body, end, &known_end))
        copy_straight(pass, copy, known_start, known_end);
    else
        copy_in_a_loop(pass, copy, start, end, 1, goes_backwards);
}

static void copy_long(Legalizer *pass, const Copy *copy, Value length, bool goes_backwards)
{
    Value whole_units = binary_with(pass, OP_AND, length, -(int64_t)unit_of(copy));
    if (goes_backwards)
        copy_tail(pass, copy, whole_units, length, true);
    copy_in_a_loop(pass, copy, number(pass, type_here(pass, length), 0), whole_units, unit_of(copy),
                   goes_backwards);
    if (!goes_backwards)
        copy_tail(pass, copy, whole_units, length, false);
}

/* Two spaces may share memory, so the addresses are compared in one. */
static Value destination_is_later(Legalizer *pass, const Copy *copy)
{
    uint32_t to_space = copy->to.access.space;
    uint32_t from_space = copy->from.access.space;
    uint32_t common = to_space == from_space ? to_space : target_space(pass->target, SPACE_GENERIC);
    Value to = cast_address(pass, copy->to.address, to_space, common);
    return compare(pass, PREDICATE_UGT, to,
                   cast_address(pass, copy->from.address, from_space, common));
}

void translate_copy(Legalizer *pass, const Instruction *source)
{
    Access writing = access_is_read_only(source->access) ? (Access){0} : source->access;
    Copy copy = {.to = source_memory(pass, source->a, copy_destination_align(source), writing)};
    if (source->opcode == OP_MEMSET) {
        copy.from = copy.to;
        copy.byte = source_value(pass, source->b);
    } else {
        copy.from = source_memory(pass, source->b, copy_source_align(source), source->access);
    }
    Value length = source_value(pass, source->c);
    bool is_parameter = copy.from.access.space == target_space(pass->target, SPACE_PARAMETER);
    uint64_t size = 0;
    if (constant_read_small(pass->body, length, &size)) {
        if (size <= max_u32(LONGEST_UNROLLED, MOST_UNROLLED_UNITS * unit_of(&copy))) {
            copy_straight(pass, &copy, 0, size);
            return;
        }
        /* Only a kernel's parameters can be read at a variable offset. */
        if (is_parameter && !symbol_is_kernel(pass->function->symbol)) {
            copy_unrolled(pass, copy.to, copy.from, size);
            return;
        }
    }
    length = resize(pass, OP_ZEXT, type_here(pass, copy.to.address), length);
    if (source->opcode != OP_MEMMOVE || is_parameter) {
        copy_long(pass, &copy, length, false);
        return;
    }
    Value is_later = destination_is_later(pass, &copy);
    EACH(goes_backwards, 2) {
        ControlRegion branch =
            start_if(pass, goes_backwards ? is_later : invert(pass, is_later), NULL, 0);
        copy_long(pass, &copy, length, goes_backwards);
        end_if(pass, branch, NULL);
    }
}
