/* The fields of the debug metadata that source lines come from. */
#include "read/text/cursor.h"

/* The fields that matter, of any kind of node. Other nodes are given by their text, or are NULL. */
typedef struct {
    String kind; /* may be empty for a DILocation */
    uint32_t line, column;
    uint32_t file; /* the number of the node, plus one */
    const char *scope, *inlined_at, *unit;
    String name, linkage_name, directory;
    bool has_no_lines;
} DebugFields;

typedef enum {
    OTHER_FIELD,
    LINE,
    COLUMN,
    SCOPE,
    INLINED_AT,
    UNIT,
    FILE_NODE,
    EMISSION,
    NAME,
    LINKAGE_NAME,
    DIRECTORY
} Field;

static ALWAYS_INLINE Field field_named(String name)
{
    return STRING_IS(name, "line")                                  ? LINE
           : STRING_IS(name, "column")                              ? COLUMN
           : STRING_IS(name, "scope")                               ? SCOPE
           : STRING_IS(name, "inlinedAt")                           ? INLINED_AT
           : STRING_IS(name, "unit")                                ? UNIT
           : STRING_IS(name, "file")                                ? FILE_NODE
           : STRING_IS(name, "emissionKind")                        ? EMISSION
           : STRING_IS(name, "name") || STRING_IS(name, "filename") ? NAME
           : STRING_IS(name, "linkageName")                         ? LINKAGE_NAME
           : STRING_IS(name, "directory")                           ? DIRECTORY
                                                                    : OTHER_FIELD;
}

/* These two take a value in its usual form. They read any other as a token, and leave it for
 * take_fields to skip. */

static ALWAYS_INLINE uint32_t take_number(Cursor *cursor)
{
    uint64_t number;
    if (take_integer(cursor, &number))
        return (uint32_t)number;
    return looking_at(to_tokens(cursor), TOKEN_INTEGER) ? (uint32_t)cursor->parser->token.number
                                                        : 0;
}

static ALWAYS_INLINE const char *take_node(Cursor *cursor)
{
    const TextUnit *unit = cursor->parser->unit;
    Digits number = scan_digits(cursor->at + 1);
    uint32_t offset =
        *cursor->at == '!' && number.is_short ? number_map_find(&unit->nodes, number.value) : 0;
    if (offset == 0)
        return looking_at(to_tokens(cursor), TOKEN_NULL) ? NULL : find_node(cursor->parser);
    cursor->at = number.end;
    return unit->start + offset;
}

/* Returns the end of the value, or its start if that is more than a token. */
static const char *parse_rare_field(Parser *parser, Field field, DebugFields *node)
{
    const Token *token = &parser->token;
    const char *end = is_mark_or_end(token->kind) ? token->start : parser->cursor;
    switch (field) {
    case FILE_NODE: node->file = token->kind == TOKEN_NODE ? (uint32_t)token->number + 1 : 0; break;
    case EMISSION: node->has_no_lines = SPELLS(parser, "NoDebug") || SPELLS(parser, "0"); break;
    case NAME: node->name = parse_string(parser); break;
    case LINKAGE_NAME: node->linkage_name = parse_string(parser); break;
    case DIRECTORY: node->directory = parse_string(parser); break;
    default: break;
    }
    return end;
}

static ALWAYS_INLINE void take_field(Cursor *cursor, Field field, DebugFields *node)
{
    switch (field) {
    case LINE: node->line = take_number(cursor); break;
    case COLUMN: node->column = take_number(cursor); break;
    case SCOPE: node->scope = take_node(cursor); break;
    case INLINED_AT: node->inlined_at = take_node(cursor); break;
    case UNIT: node->unit = take_node(cursor); break;
    default: cursor->at = parse_rare_field(to_tokens(cursor), field, node);
    }
}

/* Takes the label of a field, if one is next. */
static ALWAYS_INLINE bool take_field_name(Cursor *cursor, String *name)
{
    const char *end = scan_name(cursor->at);
    *name = (String){cursor->at, (uint32_t)(end - cursor->at)};
    if (*end != ':' || STARTS[(uint8_t)*cursor->at] != STARTS_WORD) {
        if (!looking_at(to_tokens(cursor), TOKEN_LABEL))
            return false;
        *name = cursor->parser->token.text;
        end = cursor->parser->cursor - 1;
    }
    cursor->at = skip_blanks(cursor->parser, end + 1);
    return true;
}

static ALWAYS_INLINE void take_fields(Cursor *cursor, DebugFields *node)
{
    TAKE_MARK(cursor, "(");
    for (String name; take_field_name(cursor, &name);) {
        take_field(cursor, field_named(name), node);
        if (TAKE_TEXT(cursor, ", "))
            continue;
        if (*cursor->at == ')')
            return;
        Parser *parser = to_tokens(cursor);
        while (!looking_at(parser, ',') && !looking_at(parser, ')'))
            skip(parser);
        if (looking_at(parser, ')'))
            return;
        cursor->at = skip_blanks(parser, parser->cursor);
    }
}

static DebugFields parse_node(Parser *parser, const char *text)
{
    DebugFields node = {0};
    Cursor cursor = {parser, text};
    if (!TAKE_TEXT(&cursor, "!DILocation") || *cursor.at != '(') {
        seek(parser, text);
        ACCEPT_WORD(parser, "distinct");
        node.kind = parser->token.text;
        expect_keyword(parser, TOKEN_METADATA, "debug metadata");
        cursor = cursor_start(parser);
    }
    take_fields(&cursor, &node);
    return node;
}

void index_debug_files(Parser *parser, TextUnit *unit, Indices files)
{
    expect(parser, '!');
    expect(parser, '{');
    while (!unit->has_lines && looking_at(parser, TOKEN_NODE)) {
        const char *rest = parser->cursor;
        unit->has_lines = !parse_node(parser, find_node(parser)).has_no_lines;
        seek(parser, rest);
        accept(parser, ',');
    }
    if (!unit->has_lines)
        return;
    Arena *arena = unit->unit.module->arena;
    DebugFile *found = NEW_UNSET(arena, DebugFile, files.count);
    EACH(index, files.count) {
        DebugFields node =
            parse_node(parser, unit->start + number_map_find(&unit->nodes, files.items[index]));
        found[index] = (DebugFile){.directory = node.directory, .name = node.name};
    }
    unit_number_files(&unit->unit, found, files.count);
    EACH(index, files.count)
        *number_map_slot(arena, &unit->file_numbers, files.items[index] + 1) = found[index].number;
}

/* A node's key is the position of its text. */
static DebugKey key_of(const Parser *parser, const char *text)
{
    return text ? position_of(parser, text) : 0;
}

static DebugNode describe_node(void *syntax, DebugKey key)
{
    Parser *parser = syntax;
    const TextUnit *unit = parser->unit;
    DebugFields node = parse_node(parser, unit->start + (key - unit->unit.source->start));
    return (DebugNode){.position = key,
                       .line = node.line,
                       .column = node.column,
                       .file = number_map_find(&unit->file_numbers, node.file),
                       .scope = key_of(parser, node.scope),
                       .inlined_at = key_of(parser, node.inlined_at),
                       .unit = key_of(parser, node.unit),
                       .function = node.linkage_name.length ? node.linkage_name : node.name,
                       .is_function = STRING_IS(node.kind, "DISubprogram"),
                       .has_no_lines = node.has_no_lines};
}

uint32_t read_line(Parser *parser, const char *text)
{
    if (!parser->lines.reader)
        parser->lines =
            (Lines){.reader = &parser->reader, .syntax = parser, .describe = describe_node};
    return line_of_node(&parser->lines, key_of(parser, text));
}
