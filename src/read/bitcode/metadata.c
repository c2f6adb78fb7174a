/* Metadata, which is decoded only where something asks for it. */
#include "read/alias_tags.h"
#include "read/bitcode/decoder.h"

/* A blob of all their lengths, and then all their bytes. */
static void index_strings(Decoder *decoder, Entries *nodes, const Record *record)
{
    Scanner *scanner = &decoder->scanner;
    uint64_t count = record_field(record, 0), offset = record_field(record, 1);
    if (offset == 0 || offset > record->blob.length)
        fail_decoding(decoder, "a string of metadata lies outside its table");
    Cursor lengths = cursor_over(scanner, string_slice(record->blob, 0, (uint32_t)offset));
    for (; count > 0; count--) {
        uint64_t length = read_vbr(scanner, &lengths, 6);
        if (length > record->blob.length - offset)
            fail_decoding(decoder, "a string of metadata lies outside its table");
        PUSH(scanner->arena, *nodes,
             (Entry){.text = {record->blob.data + offset, (uint32_t)length},
                     .code = METADATA_STRINGS});
        offset += length;
    }
}

static void index_named(Arena *arena, NamedMetadata *named, String name, Bookmark list)
{
    NamedKind kind = unit_add_metadata_name(named->unit, name);
    if (kind == NAMED_ANNOTATIONS)
        PUSH(arena, named->annotations, list);
    else if (kind == NAMED_FLAGS)
        PUSH(arena, named->flags, list);
    else if (kind == NAMED_COMPILE_UNITS)
        PUSH(arena, named->compile_units, list);
}

void index_metadata(Decoder *decoder, Entries *nodes, Cursor block, NamedMetadata *named)
{
    Scanner *scanner = &decoder->scanner;
    String name = {0};
    for (Bookmark bookmark; next_record(scanner, &block, &bookmark);) {
        uint32_t code = skip_record(scanner, &block, bookmark);
        if (code == METADATA_STRINGS || code == METADATA_NAME) {
            Record record = recall_record(scanner, bookmark);
            if (code == METADATA_STRINGS)
                index_strings(decoder, nodes, &record);
            else
                name = record_string(scanner->arena, &record, 0, record.count);
            drop_record(scanner, &record);
        } else if (code == METADATA_NAMED) {
            if (named)
                index_named(scanner->arena, named, name, bookmark);
        } else if (code == METADATA_OF_GLOBAL) {
            if (named)
                PUSH(scanner->arena, named->global_attachments, bookmark);
        } else if (code != METADATA_KIND && code != METADATA_INDEX_OFFSET &&
                   code != METADATA_INDEX) {
            PUSH(scanner->arena, *nodes, (Entry){.bookmark = bookmark, .code = code});
        }
    }
}

const Entry *find_metadata(const Decoder *decoder, uint64_t node)
{
    const Entries *shared = &decoder->unit->nodes;
    if (node-- == 0)
        return NULL;
    if (node < shared->count)
        return &shared->items[node];
    if (node - shared->count >= decoder->nodes.count)
        fail_decoding(decoder, "a node of metadata is not defined");
    return &decoder->nodes.items[node - shared->count];
}

String metadata_string(Decoder *decoder, uint64_t node)
{
    const Entry *entry = find_metadata(decoder, node);
    if (!entry || entry->code != METADATA_OLD_STRING)
        return entry && entry->code == METADATA_STRINGS ? entry->text : STRING("");
    Record record = revisit_record(decoder, entry->bookmark);
    String text = record_string(decoder->reader.function->arena, &record, 0, record.count);
    drop_record(&decoder->scanner, &record);
    return text;
}

uint64_t metadata_value(Decoder *decoder, uint64_t node)
{
    const Entry *entry = find_metadata(decoder, node);
    if (!entry || entry->code != METADATA_VALUE)
        return UINT64_MAX;
    Record record = revisit_record(decoder, entry->bookmark);
    uint64_t id = record_field(&record, 1);
    drop_record(&decoder->scanner, &record);
    return id;
}

static bool metadata_number(Decoder *decoder, uint64_t node, uint64_t *number)
{
    return decode_integer(decoder, metadata_value(decoder, node), number);
}

/* Its fields are its members. Any other node is taken for an empty tuple. */
static Record open_tuple(Decoder *decoder, uint64_t node)
{
    const Entry *entry = find_metadata(decoder, node);
    if (!entry || (entry->code != METADATA_TUPLE && entry->code != METADATA_DISTINCT_TUPLE))
        return (Record){0};
    return revisit_record(decoder, entry->bookmark);
}

static void decode_annotation(Decoder *decoder, const Record *tuple)
{
    const Unit *unit = &decoder->unit->unit;
    const Global *global =
        decode_cast_global(decoder, metadata_value(decoder, record_field(tuple, 0)));
    for (uint32_t index = 1; global && index + 1 < tuple->count; index += 2) {
        String key = metadata_string(decoder, tuple->fields[index]);
        uint64_t number;
        if (metadata_number(decoder, tuple->fields[index + 1], &number))
            unit_annotate(unit, global, key, number);
        Record list = open_tuple(decoder, tuple->fields[index + 1]);
        EACH(member, list.count)
            if (metadata_number(decoder, list.fields[member], &number))
                unit_annotate(unit, global, key, number);
        drop_record(&decoder->scanner, &list);
    }
}

static void decode_flag(Decoder *decoder, const Record *tuple)
{
    uint64_t number;
    if (metadata_number(decoder, record_field(tuple, 2), &number))
        unit_set_flag(&decoder->unit->unit, metadata_string(decoder, tuple->fields[1]), number);
}

static void decode_each_tuple(Decoder *decoder, Bookmark named,
                              void (*decode)(Decoder *, const Record *))
{
    Record list = revisit_record(decoder, named);
    EACH(index, list.count) {
        Record tuple = open_tuple(decoder, list.fields[index] + 1);
        decode(decoder, &tuple);
        drop_record(&decoder->scanner, &tuple);
    }
    drop_record(&decoder->scanner, &list);
}

void decode_named_metadata(Decoder *decoder, const NamedMetadata *named)
{
    EACH(index, named->annotations.count)
        decode_each_tuple(decoder, named->annotations.items[index], decode_annotation);
    EACH(index, named->flags.count)
        decode_each_tuple(decoder, named->flags.items[index], decode_flag);
}

static uint16_t decode_loop_hints(Decoder *decoder, const Record *tuple)
{
    uint16_t unroll = UNROLL_UNSPECIFIED;
    EACH(index, tuple->count) {
        Record hint = open_tuple(decoder, tuple->fields[index]);
        uint64_t number;
        if (!metadata_number(decoder, record_field(&hint, 1), &number))
            number = 0;
        unroll = unroll_with_hint(unroll, metadata_string(decoder, record_field(&hint, 0)), number);
        drop_record(&decoder->scanner, &hint);
    }
    return unroll;
}

static void attach(Decoder *decoder, Decoded made, AttachmentKind kind, const Record *tuple)
{
    Reader *reader = &decoder->reader;
    const Instruction *first = at(reader->body, made.first);
    reader->location = function_position(reader->function, first->location);
    uint64_t low, high, packed;
    switch (kind) {
    case ATTACHED_LOOP:
        reader_hint_loop(reader, made.end - 1, decode_loop_hints(decoder, tuple));
        break;
    case ATTACHED_RANGE:
        if (tuple->count == 2 && metadata_number(decoder, tuple->fields[0], &low) &&
            metadata_number(decoder, tuple->fields[1], &high))
            mark_range(reader, made.result, low, high);
        break;
    case ATTACHED_CALL_ALIGNMENT:
        EACH(index, tuple->count)
            if (first->opcode == OP_CALL && metadata_number(decoder, tuple->fields[index], &packed))
                signature_align_slot(&reader->function->calls.items[first->c], packed);
        break;
    case ATTACHED_INVARIANT: mark_invariant(reader, made.result); break;
    case ATTACHED_SUBNORMALS: mark_subnormals(reader, made.first, made.end); break;
    default: break; /* a location has a record of its own */
    }
}

void survey_metadata(Decoder *decoder, uint32_t body, Cursor block)
{
    SurveyedNodes *surveyed = decoder->unit->surveyed_nodes;
    Arena *arena = decoder->scanner.arena;
    uint32_t count = surveyed->in_order.count;
    uint32_t *number = number_map_slot(arena, &surveyed->numbers, body);
    if (*number == 0) {
        BodyNodes last = count ? LAST(surveyed->in_order) : (BodyNodes){0};
        PUSH(arena, surveyed->in_order, (BodyNodes){.earlier = last.earlier + last.nodes.count});
        *number = count + 1;
    }
    index_metadata(decoder, &LAST(surveyed->in_order).nodes, block, NULL);
}

const BodyNodes *surveyed_body(const BitcodeUnit *unit, uint32_t body)
{
    uint32_t number = number_map_find(&unit->surveyed_nodes->numbers, body);
    return number ? &unit->surveyed_nodes->in_order.items[number - 1] : NULL;
}

uint64_t id_of_node(const BitcodeUnit *unit, const BodyNodes *body, uint64_t node)
{
    if (node <= unit->nodes.count)
        return node;
    return body && node - unit->nodes.count <= body->nodes.count ? node + body->earlier : 0;
}

/* The last body whose nodes start at or before that one of them all, counted from 0. */
static const BodyNodes *body_holding(const SurveyedNodes *surveyed, uint32_t place)
{
    uint32_t low = 0, high = surveyed->in_order.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(surveyed->in_order.items[middle].earlier <= place ? &low : &high) = middle;
    }
    return &surveyed->in_order.items[low];
}

uint64_t enter_body_of(Decoder *decoder, MetadataId id)
{
    const BitcodeUnit *unit = decoder->unit;
    if (id <= unit->nodes.count)
        return id;
    decoder->body = body_holding(unit->surveyed_nodes, id - unit->nodes.count - 1);
    decoder->nodes = decoder->body->nodes;
    return id - decoder->body->earlier;
}

static MetadataMember decode_member(Decoder *decoder, uint64_t node)
{
    const Entry *entry = find_metadata(decoder, node);
    uint64_t value = id_of_node(decoder->unit, decoder->body, node);
    if (!entry || value > LAST_METADATA_ID)
        return (MetadataMember){.kind = MEMBER_OTHER};
    if (entry->code == METADATA_STRINGS || entry->code == METADATA_OLD_STRING)
        return (MetadataMember){MEMBER_STRING, string_hash(metadata_string(decoder, node))};
    if (entry->code != METADATA_VALUE)
        return (MetadataMember){MEMBER_NODE, value};
    bool is_number = metadata_number(decoder, node, &value);
    return (MetadataMember){is_number ? MEMBER_NUMBER : MEMBER_OTHER, value};
}

MetadataTuple read_bitcode_tuple(const Unit *unit, Function *function, MetadataId node)
{
    Decoder decoder;
    decoder_start(&decoder, (const BitcodeUnit *)unit, function);
    Record record = open_tuple(&decoder, enter_body_of(&decoder, node));
    MetadataTuple tuple = {0};
    EACH(index, record.count <= LONGEST_TUPLE ? record.count : 0)
        PUSH(function->arena, tuple, decode_member(&decoder, record.fields[index]));
    return tuple;
}

static void attach_to_function(Decoder *decoder, const Record *record)
{
    for (uint32_t index = 0; index < record->count && decoder->unit->unit.debug.units.count;
         index += 2)
        if (attachment_numbered(&decoder->unit->outline, record->fields[index]) ==
            ATTACHED_LOCATION)
            decoder->subprogram = debug_key(decoder, record->fields[index + 1] + 1);
}

/* A record is an instruction's number and pairs of kind and node; the function's own has only
 * the pairs. */
void decode_attachments(Decoder *decoder, Cursor block, const Decoded *made, uint32_t count)
{
    for (Record record = {0}; walk_records(&decoder->scanner, &block, &record);) {
        if (record.count % 2 == 0) {
            attach_to_function(decoder, &record);
            continue;
        }
        if (record.fields[0] >= count)
            fail_decoding(decoder, "metadata is attached to no instruction");
        Decoded target = made[record.fields[0]];
        for (uint32_t index = 1; index < record.count && target.first < target.end; index += 2) {
            AttachmentKind kind =
                attachment_numbered(&decoder->unit->outline, record.fields[index]);
            uint64_t node = record.fields[index + 1] + 1;
            if (is_alias_attachment(kind)) {
                attach_alias_tag(&decoder->reader, target.end - 1, kind,
                                 id_of_node(decoder->unit, decoder->body, node));
            } else if (kind == ATTACHED_ASSIGNMENT) {
                note_assignment(&decoder->debug_records, target.end, debug_key(decoder, node));
            } else if (kind != ATTACHED_OTHER) {
                Record tuple = open_tuple(decoder, node);
                attach(decoder, target, kind, &tuple);
                drop_record(&decoder->scanner, &tuple);
            }
        }
    }
}
