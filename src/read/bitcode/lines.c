/* The fields of the debug metadata that source lines come from. */
#include "read/bitcode/decoder.h"

enum {
    DEBUG_LOCATION = 7,
    DEBUG_FILE = 16,
    DEBUG_COMPILE_UNIT = 20,
    DEBUG_FUNCTION = 21,
    DEBUG_BLOCK = 22,
    DEBUG_BLOCK_IN_FILE = 23,
};

static DebugKey key_at(const Record *record, uint32_t index)
{
    return (DebugKey)record_field(record, index);
}

/* The files are in the order of their records. */
static uint32_t file_number(const Decoder *decoder, DebugKey node)
{
    const BitcodeUnit *unit = decoder->unit;
    const Entry *file = find_metadata(decoder, node);
    if (!file || file->code != DEBUG_FILE)
        return 0;
    for (uint32_t start = 0, end = unit->file_bits.count; start < end;) {
        uint32_t middle = start + (end - start) / 2;
        if (unit->file_bits.items[middle] == file->bookmark.bit)
            return unit->files.items[middle].number;
        if (unit->file_bits.items[middle] < file->bookmark.bit)
            start = middle + 1;
        else
            end = middle;
    }
    return 0;
}

/* The first field has a bit for each change that the record's layout has been through. */
static void describe_function(Decoder *decoder, const Record *record, DebugNode *node)
{
    enum { HAS_UNIT = 2, HAS_PACKED_FLAGS = 4 };
    enum { NAME = 2, LINKAGE_NAME = 3, FILE_NODE = 4, UNIT = 12, UNPACKED_UNIT = 15 };
    uint64_t layout = record_field(record, 0);
    node->is_function = true;
    node->function = metadata_string(decoder, key_at(record, LINKAGE_NAME));
    if (node->function.length == 0)
        node->function = metadata_string(decoder, key_at(record, NAME));
    node->file = file_number(decoder, key_at(record, FILE_NODE));
    if (layout & HAS_UNIT)
        node->unit = key_at(record, layout & HAS_PACKED_FLAGS ? UNIT : UNPACKED_UNIT);
}

DebugNode describe_debug_node(void *syntax, DebugKey key)
{
    enum { EMISSION_KIND = 8 };
    Decoder *decoder = syntax;
    const Entry *entry = find_metadata(decoder, key);
    if (!entry || (entry->code != DEBUG_LOCATION &&
                   (entry->code < DEBUG_COMPILE_UNIT || entry->code > DEBUG_BLOCK_IN_FILE)))
        return (DebugNode){0};
    Record record = revisit_record(decoder, entry->bookmark);
    DebugNode node = {.position = record.position};
    if (record.code == DEBUG_LOCATION) {
        node.line = (uint32_t)record_field(&record, 1);
        node.column = (uint32_t)record_field(&record, 2);
        node.scope = key_at(&record, 3) + 1;
        node.inlined_at = key_at(&record, 4);
    } else if (record.code == DEBUG_COMPILE_UNIT) {
        node.has_no_lines = record_field(&record, EMISSION_KIND) == 0;
    } else if (record.code == DEBUG_FUNCTION) {
        describe_function(decoder, &record, &node);
    } else {
        node.scope = key_at(&record, 1);
        node.file = file_number(decoder, key_at(&record, 2));
    }
    drop_record(&decoder->scanner, &record);
    return node;
}

uint32_t decode_line(Decoder *decoder, const Record *record)
{
    DebugNode location = {.line = (uint32_t)record_field(record, 0),
                          .column = (uint32_t)record_field(record, 1),
                          .scope = key_at(record, 2),
                          .inlined_at = key_at(record, 3)};
    return line_of_location(&decoder->lines, &location);
}

static void collect_files(Decoder *decoder, BitcodeUnit *unit, const Entries *nodes)
{
    Arena *arena = decoder->reader.scratch;
    EACH(index, nodes->count) {
        const Entry *node = &nodes->items[index];
        if (node->code != DEBUG_FILE)
            continue;
        Record record = revisit_record(decoder, node->bookmark);
        DebugFile file = {.name = metadata_string(decoder, key_at(&record, 1))};
        file.directory = metadata_string(decoder, key_at(&record, 2));
        spend_steps(decoder, file.name.length + file.directory.length);
        PUSH(arena, unit->files, file);
        PUSH(arena, unit->file_bits, node->bookmark.bit);
        drop_record(&decoder->scanner, &record);
    }
}

/* What only one function uses is in its body, before the instructions. */
static void collect_files_of_body(Decoder *decoder, BitcodeUnit *unit, Cursor body)
{
    Scanner *scanner = &decoder->scanner;
    Cursor block;
    Bookmark bookmark;
    for (ItemKind kind; (kind = next_item(scanner, &body, &block, &bookmark)) != ITEM_END;) {
        if (kind == ITEM_RECORD && skip_record(scanner, &body, bookmark) != CODE_DECLARE_BLOCKS)
            break;
        if (kind == ITEM_BLOCK && block.id == BLOCK_METADATA)
            index_metadata(decoder, &decoder->nodes, block, NULL);
    }
    collect_files(decoder, unit, &decoder->nodes);
    decoder->nodes.count = 0;
}

void number_debug_files(Decoder *decoder, BitcodeUnit *unit, Bookmark compile_units)
{
    Record list = revisit_record(decoder, compile_units);
    for (uint32_t index = 0; index < list.count && !unit->has_lines; index++)
        unit->has_lines = !describe_debug_node(decoder, key_at(&list, index) + 1).has_no_lines;
    drop_record(&decoder->scanner, &list);
    if (!unit->has_lines)
        return;
    collect_files(decoder, unit, &unit->nodes);
    EACH(index, unit->bodies.count)
        collect_files_of_body(decoder, unit, unit->bodies.items[index]);
    unit_number_files(&unit->unit, unit->files.items, unit->files.count);
}
