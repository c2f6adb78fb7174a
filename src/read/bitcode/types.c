/* The table of types. A typed pointer becomes `ptr`, and a name the structure it stands for. */
#include "read/bitcode/decoder.h"

enum {
    ENTRY_COUNT = 1,
    ENTRY_VOID = 2,
    ENTRY_FLOAT = 3,
    ENTRY_DOUBLE = 4,
    ENTRY_LABEL = 5,
    ENTRY_OPAQUE = 6,
    ENTRY_INTEGER = 7,
    ENTRY_TYPED_POINTER = 8,
    ENTRY_HALF = 10,
    ENTRY_ARRAY = 11,
    ENTRY_VECTOR = 12,
    ENTRY_X86_FLOAT = 13,
    ENTRY_QUAD = 14,
    ENTRY_POWER_FLOAT = 15,
    ENTRY_METADATA = 16,
    ENTRY_STRUCT = 18,
    ENTRY_NAME = 19,
    ENTRY_NAMED_STRUCT = 20,
    ENTRY_FUNCTION = 21,
    ENTRY_TOKEN = 22,
    ENTRY_BFLOAT = 23,
    ENTRY_POINTER = 25,
    ENTRY_BYTES = 27,
};

/* A type that PTX cannot have is an error only where it is used. */
typedef enum {
    SUPPORTED,
    FOREIGN,
    LONG_DOUBLE,
    SCALABLE,
    TOO_WIDE,
    TOO_MANY_LANES,
    FAR_SPACE
} TypeError;

static _Noreturn void fail_flawed(const Decoder *decoder, TypeError error)
{
    const Reader *reader = &decoder->reader;
    switch (error) {
    case SCALABLE: READER_FAIL(reader, "PTX has no scalable vectors");
    case TOO_WIDE:
        READER_FAIL(reader, "an integer type passes the limit of %d bits", LIMIT_INTEGER_BITS);
    case TOO_MANY_LANES: READER_FAIL(reader, "a vector passes the limit of %d lanes", LIMIT_LANES);
    case FAR_SPACE:
        READER_FAIL(reader, "an address space passes the limit of %d", LIMIT_ADDRESS_SPACE);
    default:
        READER_FAIL(reader, "a type is or holds one that only another machine has, such as "
                            "x86_fp80");
    }
}

uint32_t decode_address_space(const Decoder *decoder, uint64_t space)
{
    if (space > LIMIT_ADDRESS_SPACE)
        fail_flawed(decoder, FAR_SPACE);
    return (uint32_t)space;
}

const TypeEntry *type_entry(const Decoder *decoder, uint64_t id)
{
    if (id >= decoder->unit->types.count)
        fail_decoding(decoder, "a type is not defined");
    return &decoder->unit->types.items[id];
}

uint32_t pointee_of(const Decoder *decoder, uint64_t id)
{
    const TypeEntry *entry = type_entry(decoder, id);
    return entry->is_function ? 0 : entry->inner;
}

const TypeEntry *function_type(const Decoder *decoder, uint64_t id)
{
    const TypeEntry *entry = type_entry(decoder, id);
    if (!entry->is_function)
        fail_decoding(decoder, "a function's type is of another sort");
    return entry;
}

Type decode_type(const Decoder *decoder, uint64_t id)
{
    const TypeEntry *entry = type_entry(decoder, id);
    if (entry->error)
        fail_flawed(decoder, entry->error);
    return entry->type;
}

Type decode_value_type(const Decoder *decoder, uint64_t id)
{
    Type type = decode_type(decoder, id);
    reader_check_value_type(&decoder->reader, type, decoder->reader.location);
    return type;
}

static TypeEntry sound(Type type)
{
    return (TypeEntry){.type = type};
}

static TypeEntry flawed(TypeError error)
{
    return (TypeEntry){.type = TYPE_OPAQUE, .error = (uint8_t)error};
}

static TypeEntry decode_integer_type(const Decoder *decoder, uint64_t bits)
{
    if (bits == 0)
        fail_decoding(decoder, "a type is malformed");
    return bits > LIMIT_INTEGER_BITS ? flawed(TOO_WIDE) : sound(type_integer((uint32_t)bits));
}

static TypeEntry decode_pointer(uint64_t space, uint64_t pointee)
{
    TypeEntry entry =
        space > LIMIT_ADDRESS_SPACE ? flawed(FAR_SPACE) : sound(type_pointer((uint32_t)space));
    entry.inner = (uint32_t)pointee;
    return entry;
}

static TypeEntry decode_vector(const Decoder *decoder, const Record *record)
{
    require_fields(decoder, record, 2);
    uint64_t lanes = record->fields[0];
    const TypeEntry *element = type_entry(decoder, record->fields[1]);
    if (element->error)
        return flawed(element->error == LONG_DOUBLE ? FOREIGN : element->error);
    if (lanes == 0 || !type_is_sized(element->type) || type_is_aggregate(element->type) ||
        type_is_vector(element->type))
        fail_decoding(decoder, "a type is malformed");
    if (record_field(record, 2))
        return flawed(SCALABLE);
    return lanes > LIMIT_LANES ? flawed(TOO_MANY_LANES)
                               : sound(type_vector(element->type, (uint32_t)lanes));
}

/* An aggregate that holds a type with no size has none itself, for the same reason. */
static TypeEntry decode_aggregate(Decoder *decoder, const Record *record)
{
    const Reader *reader = &decoder->reader;
    require_fields(decoder, record, record->code == ENTRY_ARRAY ? 2 : 1);
    RESERVE(reader->scratch, decoder->stack, record->count);
    Type *members = decoder->stack.items + decoder->stack.count;
    EACH(index, record->count - 1) {
        const TypeEntry *member = type_entry(decoder, record->fields[index + 1]);
        members[index] = member->error == LONG_DOUBLE ? long_double_storage() : member->type;
        if (members[index] == TYPE_OPAQUE)
            return flawed(member->error);
    }
    Failure *failure = reader->function->failure;
    if (record->code == ENTRY_ARRAY)
        return sound(
            type_array(reader->types, members[0], record->fields[0], failure, record->position));
    return sound(type_struct(reader->types, members, record->count - 1, record->fields[0] != 0,
                             failure, record->position));
}

static TypeEntry decode_function_type(const Decoder *decoder, const Record *record)
{
    require_fields(decoder, record, 2);
    uint32_t *ids = NEW_UNSET(decoder->reader.scratch, uint32_t, record->count - 1);
    EACH(index, record->count - 1)
        ids[index] =
            (uint32_t)(type_entry(decoder, record->fields[index + 1]) - decoder->unit->types.items);
    return (TypeEntry){.type = TYPE_OPAQUE,
                       .is_function = true,
                       .is_variadic = record->fields[0] != 0,
                       .inner = ids[0] + 1,
                       .parameter_count = record->count - 2,
                       .parameters = ids + 1};
}

static TypeEntry decode_entry(Decoder *decoder, const Record *record)
{
    uint64_t first = record_field(record, 0);
    switch (record->code) {
    case ENTRY_VOID: return sound(TYPE_VOID);
    case ENTRY_HALF: return sound(TYPE_F16);
    case ENTRY_BFLOAT: return sound(TYPE_BF16);
    case ENTRY_FLOAT: return sound(TYPE_F32);
    case ENTRY_DOUBLE: return sound(TYPE_F64);
    case ENTRY_QUAD: return sound(TYPE_F128);
    case ENTRY_X86_FLOAT:
    case ENTRY_POWER_FLOAT: return flawed(LONG_DOUBLE);
    case ENTRY_LABEL: return sound(TYPE_LABEL);
    case ENTRY_METADATA: return sound(TYPE_METADATA);
    case ENTRY_TOKEN: return sound(TYPE_TOKEN);
    case ENTRY_OPAQUE: return sound(TYPE_OPAQUE);
    case ENTRY_BYTES:
    case ENTRY_INTEGER: return decode_integer_type(decoder, first);
    case ENTRY_POINTER: return decode_pointer(first, 0);
    case ENTRY_TYPED_POINTER: return decode_pointer(record_field(record, 1), first + 1);
    case ENTRY_VECTOR: return decode_vector(decoder, record);
    case ENTRY_ARRAY:
    case ENTRY_STRUCT:
    case ENTRY_NAMED_STRUCT: return decode_aggregate(decoder, record);
    case ENTRY_FUNCTION: return decode_function_type(decoder, record);
    default: return flawed(FOREIGN);
    }
}

typedef struct {
    Decoder *decoder;
    TypeEntry *entries;
    ARRAY(Bookmark) records;
    bool *is_started;
} TypeTable;

/* A structure that a typed pointer leads back to is listed after some of the types that hold it,
 * so members are decoded on demand. One that holds itself finds itself opaque. */
static void define_type(TypeTable *table, uint64_t id, uint32_t depth)
{
    Decoder *decoder = table->decoder;
    if (id >= table->records.count || table->is_started[id])
        return;
    if (depth > LIMIT_NESTING)
        READER_FAIL(&decoder->reader, "a type passes the limit of %d levels", LIMIT_NESTING);
    note_nesting(decoder->reader.function->failure, depth);
    table->is_started[id] = true;
    table->entries[id] = sound(TYPE_OPAQUE);
    Record record = recall_record(&decoder->scanner, table->records.items[id]);
    if (record.code == ENTRY_ARRAY || record.code == ENTRY_STRUCT ||
        record.code == ENTRY_NAMED_STRUCT)
        for (uint32_t index = 1; index < record.count; index++)
            define_type(table, record.fields[index], depth + 1);
    else if (record.code == ENTRY_VECTOR && record.count > 1)
        define_type(table, record.fields[1], depth + 1);
    table->entries[id] = decode_entry(decoder, &record);
    drop_record(&decoder->scanner, &record);
}

void decode_types(Decoder *decoder, BitcodeUnit *unit, Cursor block)
{
    Arena *arena = decoder->reader.scratch;
    TypeTable table = {.decoder = decoder};
    if (unit->types.count)
        fail_decoding(decoder, "it has two tables of types");
    for (Bookmark bookmark; next_record(&decoder->scanner, &block, &bookmark);) {
        uint32_t code = skip_record(&decoder->scanner, &block, bookmark);
        unit->has_byte_types |= code == ENTRY_BYTES;
        if (code != ENTRY_COUNT && code != ENTRY_NAME)
            PUSH(arena, table.records, bookmark);
    }
    decoder->reader.has_byte_types = unit->has_byte_types;
    unit->types.count = table.records.count;
    unit->types.items = table.entries = NEW(arena, TypeEntry, table.records.count);
    table.is_started = NEW(arena, bool, table.records.count);
    EACH(id, table.records.count)
        define_type(&table, id, 0);
}
