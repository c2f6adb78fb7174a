/* Groups of attributes, and the lists of groups that functions and calls name. */
#include "read/bitcode/decoder.h"

enum {
    FORM_FLAG = 0,
    FORM_NUMBER = 1,
    FORM_KEY = 3,
    FORM_KEY_AND_VALUE = 4,
    FORM_MISSING_TYPE = 5,
    FORM_TYPE = 6,
    FORM_RANGE = 7,
    FORM_RANGES = 8,
};

enum {
    KEY_ALIGN = 1,
    KEY_ALWAYS_INLINE = 2,
    KEY_BY_VALUE = 3,
    KEY_INLINE_HINT = 4,
    KEY_NO_ALIAS = 9,
    KEY_NO_DUPLICATE = 12,
    KEY_NO_INLINE = 14,
    KEY_NO_RETURN = 17,
    KEY_READ_NONE = 20,
    KEY_READ_ONLY = 21,
    KEY_SIGN_EXTEND = 24,
    KEY_ALIGN_STACK = 25,
    KEY_ZERO_EXTEND = 34,
    KEY_OPTIMIZE_NONE = 37,
    KEY_CONVERGENT = 43,
    KEY_WRITE_ONLY = 52,
    KEY_MEMORY = 86,
    KEY_RANGE = 92,
    KEY_DENORMAL_MODES = 106,
};

enum { RESULT_SLOT = 0, LIST_OF_GROUPS = 2 };
#define FUNCTION_SLOT UINT32_MAX

/* LLVM allows 2^32. That is capped at 2^31, to fit 32 bits; no use here can tell the two apart. */
uint64_t decode_alignment(const Decoder *decoder, uint64_t field)
{
    if (field > 33)
        fail_decoding(decoder, "an alignment is out of range");
    return field ? UINT64_C(1) << min_u64(field - 1, 31) : 0;
}

static uint32_t checked_alignment(const Decoder *decoder, uint64_t bytes, uint64_t largest)
{
    if (!is_power_of_two(bytes) || bytes > largest)
        fail_decoding(decoder, "an alignment is out of range");
    return (uint32_t)decode_alignment(decoder, bit_length(bytes));
}

/* Each kind of memory has a bit for reading and one for writing. */
static uint16_t excluded_by_memory(uint64_t effects)
{
    return (effects & 0x55555555 ? 0 : MAY_READ) | (effects & 0xAAAAAAAA ? 0 : MAY_WRITE);
}

/* Two bits each for results and operands, first in general and then, always, for f32. */
static DenormalMode decode_f32_denormals(uint64_t modes)
{
    return (DenormalMode){.results = DENORMALS_IEEE + (modes >> 4 & 3),
                          .operands = DENORMALS_IEEE + (modes >> 6 & 3)};
}

static void add_attribute(const Decoder *decoder, AttributeGroup *group, uint64_t key,
                          uint64_t number)
{
    Parameter *parameter = &group->parameter;
    FunctionAttributes *function = &group->function;
    switch (key) {
    case KEY_ALIGN: parameter->align = checked_alignment(decoder, number, UINT64_C(1) << 32); break;
    case KEY_ALIGN_STACK:
        if (group->slot != FUNCTION_SLOT)
            parameter->slot_align = (uint16_t)checked_alignment(decoder, number, 1 << 15);
        break;
    case KEY_BY_VALUE: parameter->passing |= PASS_BY_VALUE; break;
    case KEY_NO_ALIAS: parameter->passing |= PASS_NO_ALIAS; break;
    case KEY_SIGN_EXTEND: parameter->passing |= PASS_SIGN_EXTENDED; break;
    case KEY_ZERO_EXTEND: parameter->passing |= PASS_ZERO_EXTENDED; break;
    case KEY_ALWAYS_INLINE: function->bits |= FUNCTION_ALWAYS_INLINE; break;
    case KEY_INLINE_HINT: function->bits |= FUNCTION_INLINE_HINT; break;
    case KEY_NO_DUPLICATE: function->bits |= FUNCTION_NO_DUPLICATE; break;
    case KEY_NO_INLINE: function->bits |= FUNCTION_NO_INLINE; break;
    case KEY_OPTIMIZE_NONE: function->bits |= FUNCTION_NO_OPTIMIZE; break;
    case KEY_CONVERGENT: function->bits |= FUNCTION_CONVERGENT; break;
    case KEY_NO_RETURN: function->never_returns = true; break;
    case KEY_READ_NONE: function->excluded_effects |= MAY_READ | MAY_WRITE; break;
    case KEY_READ_ONLY: function->excluded_effects |= MAY_WRITE; break;
    case KEY_WRITE_ONLY: function->excluded_effects |= MAY_READ; break;
    case KEY_MEMORY: function->excluded_effects |= excluded_by_memory(number); break;
    case KEY_DENORMAL_MODES: function->f32_denormals = decode_f32_denormals(number); break;
    default: break;
    }
    if (function->excluded_effects & MAY_WRITE)
        parameter->passing |= PASS_READ_ONLY;
}

static String take_string(const Decoder *decoder, Record *rest)
{
    Record start = *rest;
    uint32_t length = 0;
    while (take_field(decoder, rest) != 0)
        length++;
    return record_string(decoder->reader.scratch, &start, 0, length);
}

/* One of wide integers is given as none. */
static Range take_range(const Decoder *decoder, Record *rest, uint64_t bits)
{
    uint64_t first = take_field(decoder, rest);
    if (bits <= 64)
        return (Range){(uint64_t)field_as_signed(first),
                       (uint64_t)field_as_signed(take_field(decoder, rest))};
    for (uint64_t words = (first >> 32) + (uint32_t)first; words > 0; words--)
        take_field(decoder, rest);
    return (Range){0};
}

static void take_string_attribute(const Decoder *decoder, Record *rest, AttributeGroup *group,
                                  bool has_value)
{
    String key = take_string(decoder, rest);
    String value = has_value ? take_string(decoder, rest) : STRING("");
    if (group->slot == FUNCTION_SLOT)
        attributes_add_string(&group->function, key, value, decoder->reader.scratch,
                              rest->position);
    else
        parameter_add_string(&group->parameter, key);
}

static void take_attribute(const Decoder *decoder, Record *rest, AttributeGroup *group)
{
    uint64_t form = take_field(decoder, rest);
    if (form == FORM_KEY || form == FORM_KEY_AND_VALUE) {
        take_string_attribute(decoder, rest, group, form == FORM_KEY_AND_VALUE);
        return;
    }
    uint64_t key = take_field(decoder, rest);
    uint64_t number =
        form == FORM_FLAG || form == FORM_MISSING_TYPE ? 0 : take_field(decoder, rest);
    if (form == FORM_RANGE) {
        Range range = take_range(decoder, rest, number);
        group->range = key == KEY_RANGE ? range : group->range;
    } else if (form == FORM_RANGES) {
        for (uint64_t bits = take_field(decoder, rest); number > 0; number--)
            take_range(decoder, rest, bits);
    } else if (form <= FORM_TYPE) {
        add_attribute(decoder, group, key, number);
        if (form == FORM_TYPE && key == KEY_BY_VALUE)
            group->parameter.pointee = decode_type(decoder, number);
    } else {
        fail_decoding(decoder, "an attribute has an unknown form");
    }
}

/* Groups are numbered from 1, with no gaps, but may come in any order. */
void decode_attribute_groups(Decoder *decoder, BitcodeUnit *unit, Cursor block)
{
    uint64_t most = (block.end - block.bit) / 16;
    for (Record record = {0}; walk_records(&decoder->scanner, &block, &record);) {
        Record rest = record;
        uint64_t number = take_field(decoder, &rest);
        AttributeGroup group = {.slot = (uint32_t)take_field(decoder, &rest)};
        while (rest.count > 0)
            take_attribute(decoder, &rest, &group);
        if (number > most)
            fail_decoding(decoder, "a group of attributes is out of range");
        while (unit->groups.count <= number)
            PUSH(decoder->reader.scratch, unit->groups, (AttributeGroup){0});
        unit->groups.items[number] = group;
    }
}

void decode_attribute_lists(Decoder *decoder, BitcodeUnit *unit, Cursor block)
{
    Arena *arena = decoder->reader.scratch;
    for (Record record = {0}; walk_records(&decoder->scanner, &block, &record);) {
        if (record.code != LIST_OF_GROUPS)
            fail_decoding(decoder, "a list of attributes has an unknown form");
        Indices list = {NEW_UNSET(arena, uint32_t, record.count), record.count, record.count};
        EACH(index, record.count) {
            if (record.fields[index] >= unit->groups.count)
                fail_decoding(decoder, "a group of attributes is out of range");
            list.items[index] = (uint32_t)record.fields[index];
        }
        PUSH(arena, unit->attribute_lists, list);
    }
}

/* Before LLVM 9 the type of a by-value argument is the pointer's own. */
static Type by_value_type(const Decoder *decoder, const AttributeGroup *group,
                          const TypeEntry *type)
{
    if (group->parameter.pointee != TYPE_VOID || group->slot - 1 >= type->parameter_count)
        return group->parameter.pointee;
    uint32_t pointee = pointee_of(decoder, type->parameters[group->slot - 1]);
    return pointee ? decode_type(decoder, pointee - 1) : TYPE_VOID;
}

Range apply_attributes(Decoder *decoder, uint64_t list, const TypeEntry *type, Signature *signature,
                       FunctionAttributes *attributes)
{
    const BitcodeUnit *unit = decoder->unit;
    Range range = {0};
    if (list > unit->attribute_lists.count)
        fail_decoding(decoder, "a list of attributes is not defined");
    Indices groups = list ? unit->attribute_lists.items[list - 1] : (Indices){0};
    spend_steps(decoder, groups.count);
    EACH(index, groups.count) {
        const AttributeGroup *group = &unit->groups.items[groups.items[index]];
        if (group->slot == FUNCTION_SLOT)
            attributes_merge(attributes, &group->function, decoder->reader.scratch);
        if (group->slot > signature->count)
            continue;
        bool is_result = group->slot == RESULT_SLOT;
        Parameter *parameter =
            is_result ? &signature->result : &signature->parameters[group->slot - 1];
        Type own = parameter->type;
        *parameter = group->parameter;
        parameter->type = own;
        if (parameter->passing & PASS_BY_VALUE)
            reader_pass_by_value(&decoder->reader, parameter, by_value_type(decoder, group, type),
                                 decoder->reader.location);
        range = is_result ? group->range : range;
    }
    return range;
}
