/* Reads a node of debug metadata from bitcode. Its key is the file's start plus its MetadataId. */
#include "read/bitcode/decoder.h"

enum {
    DEBUG_LOCATION = 7,
    DEBUG_SUBRANGE = 13,
    DEBUG_ENUMERATOR = 14,
    DEBUG_BASIC_TYPE = 15,
    DEBUG_FILE = 16,
    DEBUG_DERIVED_TYPE = 17,
    DEBUG_COMPOSITE_TYPE = 18,
    DEBUG_SUBROUTINE_TYPE = 19,
    DEBUG_UNIT = 20,
    DEBUG_SUBPROGRAM = 21,
    DEBUG_BLOCK = 22,
    DEBUG_BLOCK_FILE = 23,
    DEBUG_NAMESPACE = 24,
    DEBUG_TYPE_PARAMETER = 25,
    DEBUG_VALUE_PARAMETER = 26,
    DEBUG_GLOBAL = 27,
    DEBUG_LOCAL = 28,
    DEBUG_EXPRESSION = 29,
    DEBUG_IMPORT = 31,
    DEBUG_GLOBAL_EXPRESSION = 37,
};

/* How a field of a record is read, beside the Field that it is. */
enum {
    IS_REFERENCE = 0x40, /* one more than the number of a node, a string or a constant */
    IS_EXTENT = 0x80,    /* a number at first, and a reference since sizes may vary */
};

/* The fields of a record after its first, which has a bit for each change to its layout. */
typedef struct {
    uint8_t kind;
    uint8_t fields[19];
} NodeLayout;

#define N(field) FIELD_##field
#define R(field) (FIELD_##field | IS_REFERENCE)
#define E(field) (FIELD_##field | IS_EXTENT)
/* clang-format off */
static const NodeLayout LAYOUTS[] = {
    [METADATA_TUPLE] = {NODE_TUPLE, {0}},
    [METADATA_DISTINCT_TUPLE] = {NODE_TUPLE, {0}},
    [DEBUG_EXPRESSION] = {NODE_EXPRESSION, {0}},
    [DEBUG_LOCATION] = {NODE_LOCATION, {N(LINE), N(COLUMN), 0, R(INLINED_AT)}},
    [DEBUG_SUBRANGE] = {NODE_SUBRANGE, {R(COUNT), R(LOWER_BOUND), R(UPPER_BOUND)}},
    [DEBUG_ENUMERATOR] = {NODE_ENUMERATOR, {0, R(NAME)}},
    [DEBUG_BASIC_TYPE] = {NODE_BASIC_TYPE, {N(TAG), R(NAME), E(SIZE), 0, N(ENCODING)}},
    [DEBUG_FILE] = {NODE_FILE, {R(NAME), R(DIRECTORY)}},
    [DEBUG_DERIVED_TYPE] = {NODE_DERIVED_TYPE, {
        N(TAG), R(NAME), R(FILE), N(LINE), R(SCOPE), R(TYPE), E(SIZE), 0, E(OFFSET), N(FLAGS),
        R(VALUE)}},
    [DEBUG_COMPOSITE_TYPE] = {NODE_COMPOSITE_TYPE, {
        N(TAG), R(NAME), R(FILE), N(LINE), R(SCOPE), R(TYPE), E(SIZE), 0, E(OFFSET), N(FLAGS),
        R(ELEMENTS), 0, R(CONTAINING_TYPE), R(TEMPLATE_PARAMETERS), 0, R(DISCRIMINATOR)}},
    [DEBUG_SUBROUTINE_TYPE] = {NODE_SUBROUTINE_TYPE, {N(FLAGS), R(ELEMENTS)}},
    [DEBUG_UNIT] = {NODE_UNIT, {
        N(LANGUAGE), R(FILE), R(PRODUCER), 0, 0, 0, 0, N(EMISSION), R(ENUMERATIONS), R(RETAINED),
        0, R(GLOBALS), R(IMPORTS)}},
    [DEBUG_SUBPROGRAM] = {NODE_SUBPROGRAM, {
        R(SCOPE), R(NAME), R(LINKAGE_NAME), R(FILE), N(LINE), R(TYPE), N(SCOPE_LINE),
        R(CONTAINING_TYPE), N(SUBPROGRAM_FLAGS), N(VIRTUAL_INDEX), N(FLAGS), R(UNIT),
        R(TEMPLATE_PARAMETERS), R(DECLARATION), R(RETAINED)}},
    [DEBUG_BLOCK] = {NODE_BLOCK, {R(SCOPE), R(FILE), N(LINE), N(COLUMN)}},
    [DEBUG_BLOCK_FILE] = {NODE_BLOCK_FILE, {R(SCOPE), R(FILE)}},
    [DEBUG_NAMESPACE] = {NODE_NAMESPACE, {R(SCOPE), R(NAME)}},
    [DEBUG_TYPE_PARAMETER] = {NODE_TYPE_PARAMETER, {R(NAME), R(TYPE)}},
    [DEBUG_VALUE_PARAMETER] = {NODE_VALUE_PARAMETER, {N(TAG), R(NAME), R(TYPE), 0, R(VALUE)}},
    [DEBUG_GLOBAL] = {NODE_GLOBAL, {
        R(SCOPE), R(NAME), R(LINKAGE_NAME), R(FILE), N(LINE), R(TYPE), N(IS_LOCAL),
        N(IS_DEFINITION), R(DECLARATION), R(TEMPLATE_PARAMETERS)}},
    [DEBUG_LOCAL] = {NODE_LOCAL, {
        R(SCOPE), R(NAME), R(FILE), N(LINE), R(TYPE), N(ARGUMENT), N(FLAGS)}},
    [DEBUG_IMPORT] = {NODE_IMPORT, {N(TAG), R(SCOPE), R(ENTITY), N(LINE), R(NAME), R(FILE)}},
    [DEBUG_GLOBAL_EXPRESSION] = {NODE_GLOBAL_EXPRESSION, {R(ENTITY), R(EXPRESSION)}},
};

static const NodeLayout UNPACKED_SUBPROGRAM = {NODE_SUBPROGRAM, {
    R(SCOPE), R(NAME), R(LINKAGE_NAME), R(FILE), N(LINE), R(TYPE), N(IS_LOCAL), N(IS_DEFINITION),
    N(SCOPE_LINE), R(CONTAINING_TYPE), N(VIRTUALITY), N(VIRTUAL_INDEX), N(FLAGS), 0, R(UNIT),
    R(TEMPLATE_PARAMETERS), R(DECLARATION), R(RETAINED)}};
static const NodeLayout SHORT_VALUE_PARAMETER = {NODE_VALUE_PARAMETER, {
    N(TAG), R(NAME), R(TYPE), R(VALUE)}};
static const NodeLayout COUNTED_SUBRANGE = {NODE_SUBRANGE, {N(COUNT)}};
static const NodeLayout SHORT_SUBRANGE = {NODE_SUBRANGE, {R(COUNT)}};
/* clang-format on */
#undef N
#undef R
#undef E

static const NodeLayout *layout_of(const Record *record)
{
    enum { HAS_PACKED_FLAGS = 4, WITHOUT_DEFAULT = 5 };
    uint64_t version = record_field(record, 0);
    if (record->code == DEBUG_SUBPROGRAM && !(version & HAS_PACKED_FLAGS))
        return &UNPACKED_SUBPROGRAM;
    if (record->code == DEBUG_VALUE_PARAMETER && record->count == WITHOUT_DEFAULT)
        return &SHORT_VALUE_PARAMETER;
    if (record->code == DEBUG_SUBRANGE && version >> 1 < 2)
        return version >> 1 == 0 ? &COUNTED_SUBRANGE : &SHORT_SUBRANGE;
    return &LAYOUTS[record->code];
}

DebugKey debug_key(const Decoder *decoder, uint64_t node)
{
    const Source *source = decoder->unit->unit.source;
    uint64_t id = find_metadata(decoder, node) ? id_of_node(decoder->unit, decoder->body, node) : 0;
    return id != 0 && id < source->bytes.length ? source->start + (DebugKey)id : 0;
}

static void read_reference(Decoder *decoder, Field field, uint64_t reference, DebugNode *node)
{
    const Entry *entry = find_metadata(decoder, reference);
    if (!entry)
        return;
    if (entry->code == METADATA_STRINGS || entry->code == METADATA_OLD_STRING) {
        node_set_text(node, field, metadata_string(decoder, reference));
    } else if (entry->code != METADATA_VALUE) {
        node_set_key(node, field, debug_key(decoder, reference));
    } else {
        RecordOperand constant = decode_scalar(decoder, metadata_value(decoder, reference));
        if (type_is_scalar_integer(constant.type))
            node_set_number(node, field, constant.bits);
    }
}

/* What no layout can say. */
static void read_odd_fields(Decoder *decoder, const Record *record, DebugNode *node)
{
    enum { IS_UNSIGNED = 2, IS_WIDE = 4, IS_INLINE = 2, ADDRESS_CLASS = 12 };
    uint64_t version = record_field(record, 0);
    switch (record->code) {
    case DEBUG_LOCATION:
        read_reference(decoder, FIELD_SCOPE, record_field(record, 3) + 1, node);
        break;
    case DEBUG_SUBRANGE:
        if (version >> 1 < 2)
            node_set_number(node, FIELD_LOWER_BOUND,
                            (uint64_t)field_as_signed(record_field(record, 2)));
        break;
    case DEBUG_ENUMERATOR: {
        uint64_t value = (uint64_t)field_as_signed(record_field(record, version & IS_WIDE ? 3 : 1));
        uint64_t bits = version & IS_WIDE ? record_field(record, 1) : 64;
        if (bits - 1 < 64 && !(version & IS_UNSIGNED))
            value = (uint64_t)sign_extend(value, (uint32_t)bits);
        node_set_number(node, FIELD_VALUE, value);
        node_set_number(node, FIELD_IS_UNSIGNED, (version & IS_UNSIGNED) != 0);
        break;
    }
    case DEBUG_NAMESPACE: node_set_number(node, FIELD_IS_INLINE, (version & IS_INLINE) != 0); break;
    case DEBUG_DERIVED_TYPE:
        if (record_field(record, ADDRESS_CLASS))
            node_set_number(node, FIELD_ADDRESS_CLASS, record_field(record, ADDRESS_CLASS) - 1);
        break;
    default: break;
    }
}

static void read_fields(Decoder *decoder, const Record *record, FieldSet wanted, DebugNode *node)
{
    const NodeLayout *layout = layout_of(record);
    bool has_varying_extents =
        record_field(record, 0) & (record->code == DEBUG_COMPOSITE_TYPE ? 4 : 2);
    for (uint32_t index = 1; index < record->count && index <= COUNT_OF(layout->fields); index++) {
        uint8_t form = layout->fields[index - 1];
        Field field = (Field)(form & ~(IS_REFERENCE | IS_EXTENT));
        if (!(wanted & FIELD_BIT(field)))
            continue;
        if ((form & IS_REFERENCE) || ((form & IS_EXTENT) && has_varying_extents))
            read_reference(decoder, field, record->fields[index], node);
        else
            node_set_number(node, field, record->fields[index]);
    }
    read_odd_fields(decoder, record, node);
}

static void read_items(Decoder *decoder, const Record *record, DebugNode *node)
{
    bool is_tuple = node->kind == NODE_TUPLE;
    for (uint32_t index = !is_tuple; index < record->count; index++)
        PUSH(decoder->reader.scratch, node->items,
             is_tuple ? debug_key(decoder, record->fields[index]) : record->fields[index]);
}

static void read_entry(Decoder *decoder, const Entry *entry, FieldSet wanted, DebugNode *node)
{
    node->kind = entry->code < COUNT_OF(LAYOUTS) ? LAYOUTS[entry->code].kind : NODE_OTHER;
    if (node->kind == NODE_OTHER || !wanted)
        return;
    Record record = revisit_record(decoder, entry->bookmark);
    node->position = record.position;
    if (node->kind > NODE_EXPRESSION)
        read_fields(decoder, &record, wanted, node);
    else if (wanted & FIELD_BIT(FIELD_ITEMS))
        read_items(decoder, &record, node);
    drop_record(&decoder->scanner, &record);
}

/* A node that lies in a body names the others as that body does. */
void read_bitcode_node(void *syntax, DebugKey key, FieldSet wanted, DebugNode *node)
{
    Decoder *decoder = syntax;
    const BodyNodes *own_body = decoder->body;
    Entries own_nodes = decoder->nodes;
    uint64_t number = enter_body_of(decoder, key - decoder->unit->unit.source->start);
    read_entry(decoder, find_metadata(decoder, number), wanted, node);
    decoder->body = own_body;
    decoder->nodes = own_nodes;
}

uint32_t decode_line(Decoder *decoder, const Record *record)
{
    SourcePlace location = {.line = (uint32_t)record_field(record, 0),
                            .column = (uint32_t)record_field(record, 1),
                            .scope = debug_key(decoder, record_field(record, 2)),
                            .inlined_at = debug_key(decoder, record_field(record, 3))};
    return line_of_location(&decoder->lines, &location);
}

/* What only one function uses is in its body, before the instructions. */
static void survey_body(Decoder *decoder, uint32_t index)
{
    Scanner *scanner = &decoder->scanner;
    Cursor body = decoder->unit->outline.bodies.items[index], block;
    Bookmark bookmark;
    for (ItemKind kind; (kind = next_item(scanner, &body, &block, &bookmark)) != ITEM_END;) {
        if (kind == ITEM_RECORD && skip_record(scanner, &body, bookmark) != CODE_DECLARE_BLOCKS)
            break;
        if (kind == ITEM_BLOCK && block.id == BLOCK_METADATA)
            survey_metadata(decoder, index, block);
    }
}

static void collect_files(Decoder *decoder, const Entries *nodes, uint32_t earlier, Indices *files)
{
    const Source *source = decoder->unit->unit.source;
    EACH(index, nodes->count)
        if (nodes->items[index].code == DEBUG_FILE && earlier + index + 1 < source->bytes.length)
            PUSH(decoder->reader.scratch, *files, source->start + earlier + index + 1);
}

/* A record is a global's number, and pairs of kind and node. */
static void attach_to_global(Decoder *decoder, BitcodeUnit *unit, Bookmark bookmark)
{
    Record record = revisit_record(decoder, bookmark);
    for (uint32_t index = 1; index + 1 < record.count && record.fields[0] < unit->globals.count;
         index += 2)
        if (attachment_numbered(&unit->outline, record.fields[index]) == ATTACHED_LOCATION)
            unit_describe_global(&unit->unit, &unit->globals.items[record.fields[0]],
                                 debug_key(decoder, record.fields[index + 1] + 1));
    drop_record(&decoder->scanner, &record);
}

void index_bitcode_debug_metadata(Decoder *decoder, BitcodeUnit *unit, const NamedMetadata *named)
{
    Record list = revisit_record(decoder, named->compile_units.items[0]);
    NodeItems compile_units = {0};
    EACH(index, list.count)
        PUSH(decoder->reader.scratch, compile_units, debug_key(decoder, list.fields[index] + 1));
    drop_record(&decoder->scanner, &list);
    unit->has_lines = unit_add_compile_units(&unit->unit, decoder->lines.nodes, compile_units);
    if (!unit->has_lines)
        return;
    Indices files = {0};
    collect_files(decoder, &unit->nodes, 0, &files);
    EACH(index, unit->outline.bodies.count)
        survey_body(decoder, index);
    EACH(index, unit->surveyed_nodes->in_order.count) {
        const BodyNodes *body = &unit->surveyed_nodes->in_order.items[index];
        collect_files(decoder, &body->nodes, unit->nodes.count + body->earlier, &files);
    }
    unit_number_files(&unit->unit, files);
    EACH(index, unit->unit.debug.units.count ? named->global_attachments.count : 0)
        attach_to_global(decoder, unit, named->global_attachments.items[index]);
}
