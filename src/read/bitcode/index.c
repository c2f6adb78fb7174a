/* Indexes a file. A first scan finds its blocks, without entering them. They are then read in
 * dependency order, except for function bodies. */
#include "read/bitcode/index.h"

#include "read/bitcode/decoder.h"

enum {
    MODULE_VERSION = 1,
    MODULE_TRIPLE = 2,
    MODULE_LAYOUT = 3,
    MODULE_ASSEMBLY = 4,
    MODULE_SOURCE_NAME = 16,
    MODULE_INDIRECT_FUNCTION = 18,
};

/* The versions of the module format that add relative operand numbers, and the string table. */
enum { RELATIVE_VERSION = 1, STRING_TABLE_VERSION = 2 };

typedef struct {
    Decoder *decoder;
    BitcodeUnit *unit;
    Arena *arena;
    ARRAY(Cursor) blocks; /* of the module, but for its bodies */
    GlobalEntries globals;
    NamedMetadata named;
    uint64_t version;
    String triple, layout, names;
    bool only_lists; /* the file may never be linked, so the module must not change */
} Index;

static void index_module_record(Index *index, Cursor *module, Bookmark bookmark)
{
    Scanner *scanner = &index->decoder->scanner;
    uint32_t code = skip_record(scanner, module, bookmark);
    if (is_global_record(code)) {
        PUSH(index->arena, index->globals, (GlobalEntry){.bookmark = bookmark, .code = code});
        return;
    }
    Record record = recall_record(scanner, bookmark);
    String text = record_string(index->arena, &record, 0, record.count);
    if (code == MODULE_VERSION)
        index->version = record_field(&record, 0);
    else if (code == MODULE_TRIPLE)
        index->triple = text;
    else if (code == MODULE_LAYOUT)
        index->layout = text;
    else if (code == MODULE_ASSEMBLY && !index->only_lists)
        unit_add_assembly(&index->unit->unit, text);
    else if (code == MODULE_SOURCE_NAME)
        unit_set_source_name(&index->unit->unit, text);
    else if (code == MODULE_INDIRECT_FUNCTION && !index->only_lists)
        READER_FAIL(&index->decoder->reader, "PTX has no form for 'ifunc'");
    drop_record(scanner, &record);
}

static void index_module(Index *index, Cursor module)
{
    Scanner *scanner = &index->decoder->scanner;
    Cursor block;
    Bookmark bookmark;
    for (ItemKind kind; (kind = next_item(scanner, &module, &block, &bookmark)) != ITEM_END;) {
        if (kind == ITEM_RECORD)
            index_module_record(index, &module, bookmark);
        else if (block.id == BLOCK_INFO)
            bitstream_read_block_info(&index->unit->stream, scanner, block);
        else if (block.id == BLOCK_FUNCTION)
            PUSH(index->arena, index->unit->bodies, block);
        else
            PUSH(index->arena, index->blocks, block);
    }
    if (index->version != RELATIVE_VERSION && index->version != STRING_TABLE_VERSION)
        READER_FAIL(&index->decoder->reader,
                    "the bitcode has version %llu, which LLVM 3.8 to 24 do not write",
                    (unsigned long long)index->version);
}

static _Noreturn void fail_for_second_module(Index *index)
{
    READER_FAIL(
        &index->decoder->reader,
        "the bitcode holds more than one module; give each as a file or a member of its own");
}

/* Archivers and linkers may pad the file, and `ld -r` puts embedded modules end to end. */
static void index_file(Index *index, Cursor file)
{
    enum { SMALLEST_BLOCK = 96 };
    Scanner *scanner = &index->decoder->scanner;
    bool has_module = false;
    Cursor block;
    Bookmark bookmark;
    while (file.end - file.bit >= SMALLEST_BLOCK &&
           next_item(scanner, &file, &block, &bookmark) == ITEM_BLOCK) {
        if (block.id == BLOCK_MODULE && has_module)
            fail_for_second_module(index);
        has_module |= block.id == BLOCK_MODULE;
        if (block.id == BLOCK_MODULE)
            index_module(index, block);
        if (block.id == BLOCK_STRING_TABLE)
            for (Record record = {0}; walk_records(scanner, &block, &record);)
                index->names = record.blob.data ? record.blob : index->names;
        const char *rest = (const char *)index->unit->stream.bytes + file.bit / 8;
        if (is_bitcode((String){rest, (uint32_t)((file.end - file.bit) / 8)}))
            fail_for_second_module(index);
    }
    if (!has_module)
        fail_decoding(index->decoder, "it holds no module");
}

static void decode_scope_names(Index *index, Cursor block)
{
    for (Record record = {0}; walk_records(&index->decoder->scanner, &block, &record);)
        PUSH(index->arena, index->unit->scope_names,
             record_string(index->arena, &record, 0, record.count));
}

static void find_align_bundle(Index *index, Cursor block)
{
    uint64_t number = 1;
    for (Record record = {0}; walk_records(&index->decoder->scanner, &block, &record); number++)
        if (STRING_IS(record_string(index->arena, &record, 0, record.count), "align"))
            index->unit->align_bundle = number;
}

static void decode_block(Index *index, Cursor block)
{
    Decoder *decoder = index->decoder;
    BitcodeUnit *unit = index->unit;
    switch (block.id) {
    case BLOCK_TYPES: decode_types(decoder, unit, block); break;
    case BLOCK_ATTRIBUTE_GROUPS: decode_attribute_groups(decoder, unit, block); break;
    case BLOCK_ATTRIBUTE_LISTS: decode_attribute_lists(decoder, unit, block); break;
    case BLOCK_CONSTANTS: index_constants(decoder, &unit->constants, block); break;
    case BLOCK_METADATA: index_metadata(decoder, &unit->nodes, block, &index->named); break;
    case BLOCK_METADATA_KINDS: decode_metadata_kinds(decoder, unit, block); break;
    case BLOCK_BUNDLE_TAGS: find_align_bundle(index, block); break;
    case BLOCK_SCOPE_NAMES: decode_scope_names(index, block); break;
    case BLOCK_VALUE_SYMTAB:
        if (index->version < STRING_TABLE_VERSION)
            decode_value_names(decoder, index->globals, block);
        break;
    default: break;
    }
}

/* Attributes may name types that come after them. */
static void decode_blocks(Index *index)
{
    EACH(pass, 2)
        EACH(block, index->blocks.count)
            if ((index->blocks.items[block].id == BLOCK_TYPES) == (pass == 0))
                decode_block(index, index->blocks.items[block]);
}

static void set_target(Index *index)
{
    BitcodeUnit *unit = index->unit;
    unit_set_target(&unit->unit, index->triple, index->layout, unit->stream.start);
    Layout own;
    if (index->layout.length && layout_parse(&own, index->layout))
        unit->stack_space = own.stack_space;
}

static Index find_blocks(const Unit *common, bool only_lists)
{
    Arena *arena = common->module->arena;
    BitcodeUnit *unit = NEW(arena, BitcodeUnit, 1);
    unit->unit = *common;
    unit->unit.read_body = read_bitcode_body;
    unit->unit.find_references = scan_bitcode_body;
    unit->unit.link_deferred = link_deferred_bitcode;
    Cursor file = bitstream_open(&unit->stream, common->source, arena->failure);
    Function *constants = NEW_UNSET(arena, Function, 1);
    function_start(constants, common->module, NULL, arena, arena);
    unit->unit.read_tuple = read_bitcode_tuple;
    unit->surveyed_nodes = NEW(arena, SurveyedNodes, 1);
    unit->outer = NEW_UNSET(arena, Decoder, 1);
    decoder_start(unit->outer, unit, constants);

    Index index = {.decoder = unit->outer, .unit = unit, .arena = arena, .names = STRING("")};
    index.named.unit = &unit->unit;
    index.only_lists = only_lists;
    index_file(&index, file);
    return index;
}

/* NULL in old files, whose names are in a block of the module. */
static const String *string_table(const Index *index)
{
    return index->version == STRING_TABLE_VERSION ? &index->names : NULL;
}

Names list_bitcode(const Unit *common)
{
    Index index = find_blocks(common, true);
    EACH(block, index.blocks.count)
        if (index.blocks.items[block].id == BLOCK_VALUE_SYMTAB)
            decode_block(&index, index.blocks.items[block]);
    return list_globals(index.decoder, index.unit, index.globals, string_table(&index));
}

void index_bitcode(const Unit *common)
{
    Index index = find_blocks(common, false);
    BitcodeUnit *unit = index.unit;
    set_target(&index);
    decode_blocks(&index);
    /* Debug information and bundles may name a function that no scan of the bodies meets. */
    bool defers = common->role == READ_LIBRARY && common->options->defers_functions &&
                  !index.named.compile_units.count && !unit->align_bundle;
    link_globals(index.decoder, unit, index.globals, string_table(&index), defers);
    decode_named_metadata(index.decoder, &index.named);
    if (common->options->keeps_lines && index.named.compile_units.count)
        index_bitcode_debug_metadata(index.decoder, unit, &index.named);
}
