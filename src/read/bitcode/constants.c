/* Constants, as operands and as initialisers. Each is made where it is used. */
#include "read/bitcode/decoder.h"
#include "read/gep.h"

enum {
    CONSTANT_SET_TYPE = 1,
    CONSTANT_NULL = 2,
    CONSTANT_UNDEF = 3,
    CONSTANT_INTEGER = 4,
    CONSTANT_WIDE_INTEGER = 5,
    CONSTANT_FLOAT = 6,
    CONSTANT_AGGREGATE = 7,
    CONSTANT_STRING = 8,
    CONSTANT_C_STRING = 9,
    CONSTANT_BINARY = 10,
    CONSTANT_CAST = 11,
    CONSTANT_PLAIN_ADDRESS = 12,
    CONSTANT_SELECT = 13,
    CONSTANT_EXTRACT_ELEMENT = 14,
    CONSTANT_INSERT_ELEMENT = 15,
    CONSTANT_SHUFFLE = 16,
    CONSTANT_COMPARE = 17,
    CONSTANT_RESIZING_SHUFFLE = 19,
    CONSTANT_IN_BOUNDS_ADDRESS = 20,
    CONSTANT_BLOCK_ADDRESS = 21,
    CONSTANT_DATA = 22,
    CONSTANT_FIRST_ASSEMBLY = 23,
    CONSTANT_INDEX_MARKED_ADDRESS = 24,
    CONSTANT_NEGATE = 25,
    CONSTANT_POISON = 26,
    CONSTANT_LOCAL_EQUIVALENT = 27,
    CONSTANT_SECOND_ASSEMBLY = 28,
    CONSTANT_UNCHECKED_ADDRESS = 29,
    CONSTANT_ASSEMBLY = 30,
    CONSTANT_RANGED_ADDRESS = 31,
    CONSTANT_ADDRESS = 32,
    CONSTANT_SIGNED_POINTER = 33,
    CONSTANT_BYTES = 35,
    CONSTANT_WIDE_BYTES = 36,
};

/* Stands for the type that a block starts with, which need not be in the table. */
#define IMPLIED_I32 UINT32_MAX

void index_constants(Decoder *decoder, Entries *constants, Cursor block)
{
    Scanner *scanner = &decoder->scanner;
    uint32_t type = IMPLIED_I32;
    for (Bookmark bookmark; next_record(scanner, &block, &bookmark);) {
        uint32_t code = skip_record(scanner, &block, bookmark);
        if (code != CONSTANT_SET_TYPE) {
            PUSH(scanner->arena, *constants,
                 (Entry){.bookmark = bookmark, .code = code, .type = type});
            continue;
        }
        Record record = recall_record(scanner, bookmark);
        type = (uint32_t)min_u64(record_field(&record, 0), IMPLIED_I32 - 1);
        drop_record(scanner, &record);
    }
}

const Entry *find_constant(const Decoder *decoder, uint64_t id)
{
    const BitcodeUnit *unit = decoder->unit;
    if (id < first_local(unit))
        return id < unit->globals.count ? NULL : &unit->constants.items[id - unit->globals.count];
    id -= first_local(unit);
    uint32_t number = id < decoder->locals.count ? decoder->locals.items[id].constant : 0;
    return number ? &decoder->constants.items[number - 1] : NULL;
}

static bool is_assembly(uint32_t code)
{
    return code == CONSTANT_FIRST_ASSEMBLY || code == CONSTANT_SECOND_ASSEMBLY ||
           code == CONSTANT_ASSEMBLY;
}

static bool is_sequence(uint32_t code)
{
    return code == CONSTANT_STRING || code == CONSTANT_C_STRING || code == CONSTANT_DATA;
}

bool constant_is_compound(const Entry *constant)
{
    uint32_t code = constant->code;
    return code >= CONSTANT_AGGREGATE && code != CONSTANT_POISON && code != CONSTANT_BYTES &&
           code != CONSTANT_WIDE_BYTES && !is_sequence(code) && !is_assembly(code);
}

static void require_fit(const Decoder *decoder, bool fits)
{
    if (!fits)
        fail_decoding(decoder, "a constant does not fit its type");
}

static Record enter_constant(Decoder *decoder, const Entry *constant)
{
    if (++decoder->depth > LIMIT_NESTING)
        READER_FAIL(&decoder->reader, "a constant passes the limit of %d levels", LIMIT_NESTING);
    note_nesting(decoder->reader.function->failure, decoder->depth);
    return revisit_record(decoder, constant->bookmark);
}

static void leave_constant(Decoder *decoder, const Record *record)
{
    decoder->depth--;
    drop_record(&decoder->scanner, record);
}

static Value decode_words(Decoder *decoder, const Record *record, Type type)
{
    uint64_t words[LIMIT_INTEGER_BITS / 64];
    bool is_float = record->code == CONSTANT_FLOAT;
    require_fit(decoder, record->count <= COUNT_OF(words) &&
                             (is_float ? type_is_float(type) : type_is_integer(type)));
    EACH(index, record->count)
        words[index] =
            is_float ? record->fields[index] : (uint64_t)field_as_signed(record->fields[index]);
    Function *function = decoder->reader.function;
    return constant_splat(function, type,
                          constant_words(function, type_element(type), words, record->count));
}

/* The members of a vector or aggregate. A C string leaves out its last. */
static uint32_t count_members(const Decoder *decoder, const Record *record, Type type)
{
    const Types *types = decoder->reader.types;
    uint32_t count = record->count + (record->code == CONSTANT_C_STRING);
    require_fit(decoder, (type_is_aggregate(type) || type_is_vector(type)) &&
                             type_member_count(types, type) == count);
    if (!is_sequence(record->code))
        return count;
    require_fit(decoder, type_kind(type) != KIND_STRUCT);
    Type element = type_member(types, type, 0);
    require_fit(decoder, (type_is_integer(element) || type_is_float(element)) &&
                             !type_is_vector(element) && type_bits(element) <= 64);
    return count;
}

static Value decode_typed_constant(Decoder *decoder, uint64_t id, Type type)
{
    Value value = decode_constant(decoder, id);
    require_fit(decoder, type_of(decoder->reader.body, value) == type);
    return value;
}

static Value decode_composite(Decoder *decoder, const Record *record, Type type)
{
    Reader *reader = &decoder->reader;
    uint32_t base = decoder->stack.count, count = count_members(decoder, record, type);
    EACH(index, count) {
        Type member = type_member(reader->types, type, index);
        Value value = is_sequence(record->code)
                          ? constant_bits(reader->function, member, record_field(record, index))
                          : decode_typed_constant(decoder, record->fields[index], member);
        PUSH(reader->scratch, decoder->stack, value);
    }
    decoder->stack.count = base;
    return count ? constant_composite(reader->function, type, decoder->stack.items + base, count)
                 : constant_zero(reader->function, type);
}

/* Where an expression has its operands: a bit for each field. */
static uint32_t operand_fields(const Decoder *decoder, uint32_t code)
{
    switch (code) {
    case CONSTANT_NEGATE:
    case CONSTANT_LOCAL_EQUIVALENT:
    case CONSTANT_UNCHECKED_ADDRESS: return 0x2;
    case CONSTANT_CAST: return 0x4;
    case CONSTANT_BINARY:
    case CONSTANT_COMPARE: return 0x6;
    case CONSTANT_SELECT:
    case CONSTANT_SHUFFLE: return 0x7;
    case CONSTANT_EXTRACT_ELEMENT: return 0xA;
    case CONSTANT_INSERT_ELEMENT: return 0xB;
    case CONSTANT_RESIZING_SHUFFLE: return 0xE;
    case CONSTANT_SIGNED_POINTER: READER_FAIL(&decoder->reader, "PTX has no form for 'ptrauth'");
    default: fail_decoding(decoder, "a constant has an unknown form");
    }
}

static Value make_expression(Decoder *decoder, const Record *record, Type type, const Value *items)
{
    Reader *reader = &decoder->reader;
    uint64_t first = record->fields[0], last = record_field(record, 3);
    switch (record->code) {
    case CONSTANT_BINARY: return decode_binary(decoder, first, last, items[0], items[1]);
    case CONSTANT_CAST: return decode_cast(decoder, first, 0, type, items[0]);
    case CONSTANT_COMPARE: return decode_compare(decoder, last, 0, items[0], items[1]);
    case CONSTANT_NEGATE: return make_unary(reader, OP_FNEG, 0, type, items[0]);
    case CONSTANT_SELECT: return make_select(reader, 0, items[0], items[1], items[2]);
    case CONSTANT_EXTRACT_ELEMENT: return make_extract_element(reader, items[0], items[1]);
    case CONSTANT_INSERT_ELEMENT: return make_insert_element(reader, items[0], items[1], items[2]);
    case CONSTANT_SHUFFLE:
    case CONSTANT_RESIZING_SHUFFLE: return make_shuffle(reader, items[0], items[1], items[2]);
    default: return items[0];
    }
}

static Value decode_expression(Decoder *decoder, const Record *record, Type type)
{
    Value items[3] = {0};
    uint32_t count = 0, fields = operand_fields(decoder, record->code);
    require_fields(decoder, record, bit_length(fields));
    for (; fields; fields &= fields - 1)
        items[count++] = decode_constant(decoder, record->fields[trailing_zeros(fields)]);
    decoder->reader.makes_constants = true;
    Value value = make_expression(decoder, record, type, items);
    decoder->reader.makes_constants = false;
    return value;
}

/* The type that is stepped over, what the form adds, and then each operand after its type. */
static Value decode_gep(Decoder *decoder, const Record *record)
{
    uint32_t next = 2, base = decoder->stack.count;
    uint64_t flags = record_field(record, 1);
    if (record->code == CONSTANT_PLAIN_ADDRESS || record->code == CONSTANT_IN_BOUNDS_ADDRESS) {
        next = 1;
        flags = record->code == CONSTANT_IN_BOUNDS_ADDRESS;
    } else if (record->code == CONSTANT_INDEX_MARKED_ADDRESS) {
        flags &= 1;
    } else if (record->code == CONSTANT_RANGED_ADDRESS) {
        next = 5;
    }
    require_fields(decoder, record, next + 2);
    for (; next + 1 < record->count; next += 2) {
        Value operand = decode_constant(decoder, record->fields[next + 1]);
        PUSH(decoder->reader.scratch, decoder->stack, operand);
    }
    const Value *items = decoder->stack.items + base;
    decoder->reader.makes_constants = true;
    Value value =
        make_gep(&decoder->reader, decode_gep_flags(flags), decode_type(decoder, record->fields[0]),
                 items[0], items + 1, decoder->stack.count - base - 1);
    decoder->reader.makes_constants = false;
    decoder->stack.count = base;
    return value;
}

static Value decode_record(Decoder *decoder, const Record *record, Type type)
{
    Function *function = decoder->reader.function;
    switch (record->code) {
    case CONSTANT_NULL:
        return type_is_sized(type) ? constant_zero(function, type) : constant_undef(function, type);
    case CONSTANT_UNDEF:
    case CONSTANT_POISON: return constant_undef(function, type);
    case CONSTANT_BYTES:
    case CONSTANT_INTEGER:
        require_fit(decoder, type_is_integer(type));
        return constant_signed(function, type, field_as_signed(record_field(record, 0)));
    case CONSTANT_WIDE_BYTES:
    case CONSTANT_WIDE_INTEGER:
    case CONSTANT_FLOAT: return decode_words(decoder, record, type);
    case CONSTANT_AGGREGATE:
    case CONSTANT_STRING:
    case CONSTANT_C_STRING:
    case CONSTANT_DATA: return decode_composite(decoder, record, type);
    case CONSTANT_PLAIN_ADDRESS:
    case CONSTANT_IN_BOUNDS_ADDRESS:
    case CONSTANT_INDEX_MARKED_ADDRESS:
    case CONSTANT_RANGED_ADDRESS:
    case CONSTANT_ADDRESS: return decode_gep(decoder, record);
    case CONSTANT_BLOCK_ADDRESS:
        return make_block_address(&decoder->reader, type, (uint32_t)record_field(record, 2));
    default: return decode_expression(decoder, record, type);
    }
}

static Value decode_entry(Decoder *decoder, const Entry *constant, Type type)
{
    Record record = enter_constant(decoder, constant);
    if (type_is_vector(type))
        spend_steps(decoder, type_lanes(type));
    Value value = decode_record(decoder, &record, type);
    require_fit(decoder, type_of(decoder->reader.body, value) == type);
    leave_constant(decoder, &record);
    return value;
}

Value decode_constant(Decoder *decoder, uint64_t id)
{
    const Global *global = global_numbered(decoder, id);
    if (global) {
        Reader *reader = &decoder->reader;
        Type type = type_pointer(global->space);
        return global->symbol == NO_SYMBOL
                   ? reader_reserved_address(reader, type, global->name, reader->location)
                   : constant_address(reader->function, type, global->symbol, 0);
    }
    const Entry *constant = find_constant(decoder, id);
    if (!constant)
        fail_decoding(decoder, "a constant is not defined");
    return decode_entry(decoder, constant,
                        constant->type == IMPLIED_I32 ? TYPE_I32
                                                      : decode_value_type(decoder, constant->type));
}

static void write_members(Decoder *decoder, InitializerWriter *writer, const Record *record,
                          Type type, uint64_t offset)
{
    const Types *types = decoder->reader.types;
    uint32_t count = count_members(decoder, record, type);
    if (record->code == CONSTANT_AGGREGATE) {
        EACH(index, count)
            decode_initializer(decoder, writer, record->fields[index],
                               type_member(types, type, index),
                               offset + type_member_offset(types, type, index));
        return;
    }
    Type element = type_member(types, type, 0);
    uint64_t stride = type_size(types, element);
    uint32_t bits = type_bits(element);
    EACH(index, count)
        initializer_write_bits(writer, offset + index * stride,
                               record_field(record, index) & low_mask(bits), (bits + 7) / 8);
}

/* Aggregates go straight to bytes, as they may be larger than any value. */
void decode_initializer(Decoder *decoder, InitializerWriter *writer, uint64_t id, Type type,
                        uint64_t offset)
{
    const Entry *constant = find_constant(decoder, id);
    if (!constant || !type_is_aggregate(type)) {
        initializer_write(writer, offset, decode_typed_constant(decoder, id, type));
        return;
    }
    require_fit(decoder, decode_type(decoder, constant->type) == type);
    if (constant->code != CONSTANT_AGGREGATE && !is_sequence(constant->code)) {
        initializer_write(writer, offset, decode_entry(decoder, constant, type));
        return;
    }
    Record record = enter_constant(decoder, constant);
    write_members(decoder, writer, &record, type, offset);
    leave_constant(decoder, &record);
}

static uint64_t recall_field(Decoder *decoder, const Entry *constant, uint32_t index)
{
    Record record = revisit_record(decoder, constant->bookmark);
    uint64_t field = record_field(&record, index);
    drop_record(&decoder->scanner, &record);
    return field;
}

bool decode_integer(Decoder *decoder, uint64_t id, uint64_t *number)
{
    const Entry *constant = find_constant(decoder, id);
    if (!constant || (constant->code != CONSTANT_INTEGER && constant->code != CONSTANT_NULL))
        return false;
    Type type =
        constant->type == IMPLIED_I32 ? TYPE_I32 : type_entry(decoder, constant->type)->type;
    *number = (uint64_t)field_as_signed(recall_field(decoder, constant, 0));
    *number &= type == TYPE_I1 ? 1 : UINT64_MAX;
    return type_is_scalar_integer(type);
}

RecordOperand decode_scalar(Decoder *decoder, uint64_t id)
{
    const Entry *constant = find_constant(decoder, id);
    if (!constant)
        return (RecordOperand){.type = TYPE_VOID};
    Type type =
        constant->type == IMPLIED_I32 ? TYPE_I32 : type_entry(decoder, constant->type)->type;
    bool is_scalar = !type_is_vector(type) &&
                     (type_is_integer(type) || type_is_float(type) || type_is_pointer(type));
    bool is_integer = constant->code == CONSTANT_INTEGER || constant->code == CONSTANT_WIDE_INTEGER;
    if (!is_scalar ||
        (!is_integer && constant->code != CONSTANT_FLOAT && constant->code != CONSTANT_NULL))
        return (RecordOperand){.type = TYPE_VOID};
    uint64_t bits = recall_field(decoder, constant, 0);
    bits = is_integer ? (uint64_t)field_as_signed(bits) : bits;
    return (RecordOperand){.type = type, .bits = type == TYPE_I1 ? bits & 1 : bits};
}

const Global *decode_cast_global(Decoder *decoder, uint64_t id)
{
    EACH(depth, LIMIT_NESTING) {
        const Entry *constant = find_constant(decoder, id);
        if (!constant || constant->code != CONSTANT_CAST)
            break;
        id = recall_field(decoder, constant, 2);
    }
    return global_numbered(decoder, id);
}

/* A string after its length. */
static String take_counted(Decoder *decoder, const Record *record, uint32_t *next)
{
    uint32_t start = *next + 1;
    uint64_t end = start + min_u64(record_field(record, *next), UINT32_MAX);
    require_fields(decoder, record, end);
    *next = (uint32_t)end;
    return record_string(decoder->reader.function->arena, record, start, *next);
}

const InlineAssembly *decode_assembly(Decoder *decoder, uint32_t id)
{
    const Entry *constant = find_constant(decoder, id);
    if (!constant || !is_assembly(constant->code))
        return NULL;
    Arena *scratch = decoder->reader.scratch;
    uint32_t *number = number_map_slot(scratch, &decoder->assembly_numbers, id);
    if (*number == 0) {
        Record record = enter_constant(decoder, constant);
        uint32_t next = constant->code == CONSTANT_ASSEMBLY; /* which starts with its type */
        InlineAssembly assembly = {.has_side_effects = record_field(&record, next++) & 1};
        assembly.text = take_counted(decoder, &record, &next);
        assembly.constraints = take_counted(decoder, &record, &next);
        leave_constant(decoder, &record);
        PUSH(scratch, decoder->assemblies, assembly);
        *number = decoder->assemblies.count;
    }
    /* Each call is written out in full. */
    const InlineAssembly *assembly = &decoder->assemblies.items[*number - 1];
    spend_steps(decoder, assembly->text.length + assembly->constraints.length);
    return assembly;
}
