#include "spec/documents.h"

#include <yaml.h>

#include "base/limits.h"
#include "base/name_table.h"

/* A place in the source, both as libyaml counts (in characters) and in bytes. */
typedef struct {
    size_t line, column;
    uint32_t offset;
} Cursor;

typedef struct {
    Arena *arena;
    const Source *source;
    const TreeFile *file;
    yaml_parser_t parser;
    yaml_event_t event;
    Cursor cursor;
    NameTable anchors; /* indices into `anchored`, from 1 */
    Trees anchored;
    NameTable key_owners; /* the last mapping to have each key */
    uint32_t mapping_count;
    uint64_t nodes, bytes;
} Reader;

static uint32_t line_break_length(String rest)
{
    static const char BREAKS[][4] = {"\r\n",     "\n",           "\r",
                                     "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};
    if (rest.data[0] >= ' ' && rest.data[0] <= '~')
        return 0;
    EACH(index, sizeof BREAKS / sizeof BREAKS[0])
        if (rest.data[0] == BREAKS[index][0] &&
            string_starts_with(rest, string_from(BREAKS[index])))
            return (uint32_t)strlen(BREAKS[index]);
    return 0;
}

static bool is_before(Cursor cursor, yaml_mark_t mark)
{
    return cursor.line < mark.line || (cursor.line == mark.line && cursor.column < mark.column);
}

/* Marks come in order, so the cursor crosses the source once. */
static Position position_of(Reader *reader, yaml_mark_t mark)
{
    String bytes = reader->source->bytes;
    Cursor *cursor = &reader->cursor;
    while (cursor->offset < bytes.length && is_before(*cursor, mark)) {
        uint32_t skip = line_break_length(string_slice(bytes, cursor->offset, bytes.length));
        if (skip) {
            *cursor = (Cursor){cursor->line + 1, 0, cursor->offset + skip};
            continue;
        }
        cursor->column++;
        do
            cursor->offset++;
        while ((bytes.data[cursor->offset] & 0xC0) == 0x80);
    }
    return reader->source->start + cursor->offset;
}

static _Noreturn void fail_syntax(Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        fail_memory(reader->arena->failure);
    Position position = parser->error == YAML_READER_ERROR
                            ? reader->source->start + (Position)parser->problem_offset
                            : position_of(reader, parser->problem_mark);
    fail(reader->arena->failure, position, "invalid YAML: %s%s%s", parser->problem,
         parser->context ? " " : "", parser->context ? parser->context : "");
}

static yaml_event_type_t advance(Reader *reader)
{
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        fail_syntax(reader);
    return reader->event.type;
}

static String copy_text(Reader *reader, const yaml_char_t *text, size_t length)
{
    return arena_copy_string(reader->arena, (String){(const char *)text, (uint32_t)length});
}

static String copy_anchor(Reader *reader, const yaml_char_t *anchor)
{
    return anchor ? copy_text(reader, anchor, strlen((const char *)anchor)) : (String){0};
}

static void count(Reader *reader, const Tree *place, uint64_t nodes, uint64_t bytes)
{
    if ((reader->nodes += nodes) > LIMIT_SPEC_NODES)
        TREE_FAIL(place, "with its aliases expanded, the file passes the limit of %d YAML nodes",
                  LIMIT_SPEC_NODES);
    if ((reader->bytes += bytes) > LIMIT_SPEC_BYTES)
        TREE_FAIL(place, "with its aliases expanded, the file passes the limit of %d bytes",
                  LIMIT_SPEC_BYTES);
}

static const Tree *read_alias(Reader *reader, const Tree *place)
{
    String name = copy_anchor(reader, reader->event.data.alias.anchor);
    uint32_t number = name_table_find(&reader->anchors, name);
    if (number == 0) {
        Nearest nearest = {.word = name};
        EACH(index, reader->anchors.count) {
            NameEntry entry = reader->anchors.entries[index];
            nearest_offer(&nearest, (String){entry.data, entry.length});
        }
        tree_fail_unknown(place, "anchor", nearest);
    }
    const Tree *tree = reader->anchored.items[number - 1];
    count(reader, place, tree->nodes, tree->bytes);
    return tree;
}

typedef struct {
    Trees keys, values;
} Pairs;

/* False if the mapping being filled has the key already. */
static bool add_pair(Reader *reader, Pairs *pairs, const Tree *key, const Tree *value)
{
    uint32_t *owner = name_table_slot(reader->arena, &reader->key_owners, tree_text(key));
    if (*owner == reader->mapping_count)
        return false;
    *owner = reader->mapping_count;
    PUSH(reader->arena, pairs->keys, key);
    PUSH(reader->arena, pairs->values, value);
    return true;
}

/* `parts` are keys and values in turn. The mapping's own keys win over those that `<<` brings. */
static void fill_mapping(Reader *reader, Tree *mapping, Trees parts)
{
    Pairs pairs = {0};
    Trees merged = {0};
    reader->mapping_count++;
    for (uint32_t index = 0; index < parts.count; index += 2) {
        const Tree *key = parts.items[index], *value = parts.items[index + 1];
        if (STRING_IS(tree_text(key), "<<"))
            PUSH(reader->arena, merged, value);
        else if (!add_pair(reader, &pairs, key, value))
            TREE_FAIL(key, "the key '%.*s' comes twice", SHOW(key->text));
    }
    Tree list = {.kind = TREE_LIST, .items = merged.items, .count = merged.count};
    Trees others = tree_items(reader->arena, &list);
    EACH(index, others.count) {
        const Tree *other = tree_expect(others.items[index], TREE_MAPPING);
        EACH(pair, other->count)
            add_pair(reader, &pairs, other->keys[pair], other->items[pair]);
    }
    mapping->keys = pairs.keys.items;
    mapping->items = pairs.values.items;
    mapping->count = pairs.keys.count;
}

static const Tree *read_tree(Reader *reader, uint32_t depth);

static Trees read_until(Reader *reader, yaml_event_type_t end, uint32_t depth)
{
    Trees parts = {0};
    while (advance(reader) != end) {
        const Tree *part = read_tree(reader, depth + 1);
        PUSH(reader->arena, parts, part);
    }
    return parts;
}

static const Tree *read_tree(Reader *reader, uint32_t depth)
{
    const yaml_event_t *event = &reader->event;
    Tree *tree = NEW(reader->arena, Tree, 1);
    tree->file = reader->file;
    tree->position = position_of(reader, event->start_mark);
    tree->line = (uint32_t)event->start_mark.line + 1;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, tree);
    if (depth > LIMIT_NESTING)
        TREE_FAIL(tree, "YAML nests past the limit of %d levels", LIMIT_NESTING);

    String anchor;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = copy_anchor(reader, event->data.scalar.anchor);
        tree->text = copy_text(reader, event->data.scalar.value, event->data.scalar.length);
        if (strlen(tree->text.data) != tree->text.length)
            TREE_FAIL(tree, "a spec cannot hold a NUL character");
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = copy_anchor(reader, event->data.sequence_start.anchor);
        Trees items = read_until(reader, YAML_SEQUENCE_END_EVENT, depth);
        tree->kind = TREE_LIST;
        tree->items = items.items;
        tree->count = items.count;
    } else {
        anchor = copy_anchor(reader, event->data.mapping_start.anchor);
        tree->kind = TREE_MAPPING;
        fill_mapping(reader, tree, read_until(reader, YAML_MAPPING_END_EVENT, depth));
    }
    tree_measure(tree);
    count(reader, tree, 1, tree->text.length);
    if (anchor.length) {
        PUSH(reader->arena, reader->anchored, tree);
        *name_table_slot(reader->arena, &reader->anchors, anchor) = reader->anchored.count;
    }
    return tree;
}

static void read_stream(Reader *reader, Trees *documents)
{
    while (advance(reader) != YAML_STREAM_END_EVENT) {
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        reader->anchors = (NameTable){0};
        advance(reader);
        const Tree *document = read_tree(reader, 0);
        PUSH(reader->arena, *documents, document);
    }
}

/* libyaml's memory is not in an arena, so a failure stops here on its way out. */
static bool try_reading(Reader *reader, Trees *documents)
{
    if (setjmp(reader->arena->failure->boundary))
        return false;
    read_stream(reader, documents);
    return true;
}

void documents_read(Arena *arena, const Source *source, uint32_t layer, Trees *documents)
{
    Failure *outer = arena->failure, inner;
    TreeFile *file = NEW(arena, TreeFile, 1);
    *file = (TreeFile){&inner, source->name, layer};
    Reader reader = {.arena = arena, .source = source, .file = file};
    if (!yaml_parser_initialize(&reader.parser))
        fail_memory(outer);
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source->bytes.data,
                                 source->bytes.length);

    arena->failure = &inner;
    bool has_succeeded = try_reading(&reader, documents);
    arena->failure = file->failure = outer;
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    if (!has_succeeded)
        fail_like(outer, &inner);
}
