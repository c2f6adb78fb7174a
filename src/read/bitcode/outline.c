#include "read/bitcode/outline.h"

#include "base/memo.h"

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
    Outline *outline;
    Scanner scanner;
    Arena *arena;
    uint64_t version;
    String string_table;
} Outliner;

static void outline_module_record(Outliner *outliner, Cursor *module, Bookmark bookmark)
{
    Outline *outline = outliner->outline;
    Scanner *scanner = &outliner->scanner;
    uint32_t code = skip_record(scanner, module, bookmark);
    if (code == GLOBAL_VARIABLE || code == GLOBAL_FUNCTION || code == GLOBAL_ALIAS) {
        PUSH(outliner->arena, outline->globals,
             (GlobalEntry){.bookmark = bookmark, .code = (uint8_t)code});
        return;
    }
    Record record = recall_record(scanner, bookmark);
    String text = record_string(outliner->arena, &record, 0, record.count);
    if (code == MODULE_VERSION)
        outliner->version = record_field(&record, 0);
    else if (code == MODULE_TRIPLE)
        outline->triple = text;
    else if (code == MODULE_LAYOUT)
        outline->layout = text;
    else if (code == MODULE_ASSEMBLY)
        PUSH(outliner->arena, outline->assembly, text);
    else if (code == MODULE_SOURCE_NAME)
        outline->source_name = text;
    else if (code == MODULE_INDIRECT_FUNCTION)
        outline->has_indirect_function = true;
    drop_record(scanner, &record);
}

static void outline_module(Outliner *outliner, Cursor module)
{
    Outline *outline = outliner->outline;
    Scanner *scanner = &outliner->scanner;
    Cursor block;
    Bookmark bookmark;
    for (ItemKind kind; (kind = next_item(scanner, &module, &block, &bookmark)) != ITEM_END;) {
        if (kind == ITEM_RECORD)
            outline_module_record(outliner, &module, bookmark);
        else if (block.id == BLOCK_INFO)
            bitstream_read_block_info(&outline->stream, scanner, block);
        else if (block.id == BLOCK_FUNCTION)
            PUSH(outliner->arena, outline->bodies, block);
        else
            PUSH(outliner->arena, outline->blocks, block);
    }
    if (outliner->version != RELATIVE_VERSION && outliner->version != STRING_TABLE_VERSION)
        fail(outliner->arena->failure, outline->stream.start,
             "the bitcode has version %llu, which LLVM 3.8 to 24 do not write",
             (unsigned long long)outliner->version);
}

static _Noreturn void fail_for_second_module(const Outliner *outliner)
{
    fail(outliner->arena->failure, outliner->outline->stream.start,
         "the bitcode holds more than one module; give each as a file or a member of its own");
}

/* Archivers and linkers may pad the file, and `ld -r` puts embedded modules end to end. */
static void find_blocks(Outliner *outliner, Cursor file)
{
    enum { SMALLEST_BLOCK = 96 };
    Scanner *scanner = &outliner->scanner;
    bool has_module = false;
    Cursor block;
    Bookmark bookmark;
    while (file.end - file.bit >= SMALLEST_BLOCK &&
           next_item(scanner, &file, &block, &bookmark) == ITEM_BLOCK) {
        if (block.id == BLOCK_MODULE && has_module)
            fail_for_second_module(outliner);
        has_module |= block.id == BLOCK_MODULE;
        if (block.id == BLOCK_MODULE)
            outline_module(outliner, block);
        if (block.id == BLOCK_STRING_TABLE)
            for (Record record = {0}; walk_records(scanner, &block, &record);)
                outliner->string_table = record.blob.data ? record.blob : outliner->string_table;
        const char *rest = (const char *)scanner->stream->bytes + file.bit / 8;
        if (is_bitcode((String){rest, (uint32_t)((file.end - file.bit) / 8)}))
            fail_for_second_module(outliner);
    }
    if (!has_module)
        fail_damaged(scanner, "it holds no module");
}

/* Files from before the string table name their globals in a block of the module. */
static void name_global(Outliner *outliner, const Record *record)
{
    enum { NAME_OF_VALUE = 1, NAME_OF_BODY = 3 };
    uint64_t id = record_field(record, 0);
    if ((record->code == NAME_OF_VALUE || record->code == NAME_OF_BODY) &&
        id < outliner->outline->globals.count)
        outliner->outline->globals.items[id].name = record_string(
            outliner->arena, record, record->code == NAME_OF_BODY ? 2 : 1, UINT32_MAX);
}

static void read_names(Outliner *outliner, Cursor block)
{
    Outline *outline = outliner->outline;
    Arena *arena = outliner->arena;
    uint64_t number = 1;
    for (Record record = {0}; walk_records(&outliner->scanner, &block, &record); number++) {
        if (block.id == BLOCK_VALUE_SYMTAB) {
            name_global(outliner, &record);
            continue;
        }
        String name = record_string(arena, &record, block.id == BLOCK_METADATA_KINDS, UINT32_MAX);
        if (block.id == BLOCK_METADATA_KINDS)
            outline->attachment_kinds[attachment_named(name)] = record_field(&record, 0) + 1;
        else if (block.id == BLOCK_SCOPE_NAMES)
            PUSH(arena, outline->scope_names, name);
        else if (STRING_IS(name, "align"))
            outline->align_bundle = number;
    }
}

static uint8_t decode_linkage(uint64_t number)
{
    static const uint8_t LINKAGES[] = {
        [1] = LINKAGE_WEAK,      [3] = LINKAGE_INTERNAL,       [4] = LINKAGE_LINK_ONCE,
        [7] = LINKAGE_WEAK,      [8] = LINKAGE_COMMON,         [9] = LINKAGE_INTERNAL,
        [10] = LINKAGE_WEAK,     [11] = LINKAGE_LINK_ONCE_ODR, [12] = LINKAGE_AVAILABLE,
        [13] = LINKAGE_INTERNAL, [14] = LINKAGE_INTERNAL,      [16] = LINKAGE_WEAK,
        [17] = LINKAGE_WEAK,     [18] = LINKAGE_LINK_ONCE,     [19] = LINKAGE_LINK_ONCE_ODR,
    };
    return number < COUNT_OF(LINKAGES) ? LINKAGES[number] : LINKAGE_EXTERNAL;
}

static void outline_global(Outliner *outliner, GlobalEntry *global)
{
    static_assert((int)HEADER_LINKAGE == VARIABLE_LINKAGE && (int)HEADER_LINKAGE == ALIAS_LINKAGE,
                  "each kind has its linkage in one place");
    Scanner *scanner = &outliner->scanner;
    uint32_t name_fields = outliner->outline->name_fields;
    Record record = recall_start(scanner, global->bookmark, name_fields + HEADER_LINKAGE + 1);
    if (record.count <= name_fields + HEADER_LINKAGE)
        fail_damaged(scanner, "a record is too short");
    if (name_fields) {
        String table = outliner->string_table;
        uint64_t start = record.fields[0], length = record.fields[1];
        if (start > table.length || length > table.length - start)
            fail_damaged(scanner, "a name lies outside the table of strings");
        global->name = (String){table.data + start, (uint32_t)length};
    }
    const uint64_t *fields = record.fields + name_fields;
    bool is_function = global->code == GLOBAL_FUNCTION;
    global->linkage = decode_linkage(fields[HEADER_LINKAGE]);
    global->is_kernel = is_function && convention_bits(fields[HEADER_CONVENTION]);
    global->is_defined = is_function ? !fields[HEADER_IS_DECLARATION]
                                     : global->code == GLOBAL_ALIAS || fields[VARIABLE_INITIALIZER];
    drop_record(scanner, &record);
}

static void read_outline(Outline *outline, Arena *arena, const Source *source)
{
    *outline = (Outline){0};
    Outliner outliner = {.outline = outline,
                         .scanner = {.stream = &outline->stream, .arena = arena},
                         .arena = arena,
                         .string_table = STRING("")};
    find_blocks(&outliner, bitstream_open(&outline->stream, source, arena->failure));
    outline->name_fields = outliner.version == STRING_TABLE_VERSION ? 2 : 0;
    EACH(index, outline->blocks.count) {
        uint32_t id = outline->blocks.items[index].id;
        if (id == BLOCK_METADATA_KINDS || id == BLOCK_SCOPE_NAMES || id == BLOCK_BUNDLE_TAGS ||
            (id == BLOCK_VALUE_SYMTAB && !outline->name_fields))
            read_names(&outliner, outline->blocks.items[index]);
    }
    /* Bodies come in the order of their headers. */
    uint32_t bodies = 0;
    EACH(id, outline->globals.count) {
        GlobalEntry *global = &outline->globals.items[id];
        outline_global(&outliner, global);
        global->body = bodies;
        bodies += global->code == GLOBAL_FUNCTION && global->is_defined;
    }
}

static const void *make_outline(Arena *arena, const void *source)
{
    Outline *outline = NEW_UNSET(arena, Outline, 1);
    read_outline(outline, arena, source);
    return outline;
}

void outline_bitcode(Outline *outline, Arena *arena, const Source *source)
{
    const Outline *kept = source->memo
                              ? memo_find_or_add(source->memo, MEMO_OUTLINE,
                                                 KEY_OF(source->bytes.data), make_outline, source)
                              : NULL;
    if (!kept) {
        read_outline(outline, arena, source);
        return;
    }
    *outline = *kept;
    /* Each compile gives the file other positions. */
    outline->stream.start =
        source->start + (Position)((const char *)kept->stream.bytes - source->bytes.data);
}
