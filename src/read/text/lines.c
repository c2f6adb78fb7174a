/* Source lines, from debug metadata. */
#include "read/text/parser.h"

/* The fields that matter, of any kind of node. Other nodes are given by their text, or are NULL. */
typedef struct {
    String kind;
    uint32_t line, column;
    uint32_t file; /* the number of the node, plus one */
    const char *scope, *inlined_at, *unit;
    String name, linkage_name, directory;
    bool has_no_lines;
} DebugNode;

static const char *node_or_null(const Parser *parser)
{
    return looking_at(parser, TOKEN_NULL) ? NULL : find_node(parser);
}

static void read_field(Parser *parser, String field, DebugNode *node)
{
#define IS(literal) string_equal(field, STRING(literal))
    const Token *token = &parser->token;
    if (IS("line"))
        node->line = token->kind == TOKEN_INTEGER ? (uint32_t)token->number : 0;
    else if (IS("column"))
        node->column = token->kind == TOKEN_INTEGER ? (uint32_t)token->number : 0;
    else if (IS("scope"))
        node->scope = node_or_null(parser);
    else if (IS("inlinedAt"))
        node->inlined_at = node_or_null(parser);
    else if (IS("unit"))
        node->unit = node_or_null(parser);
    else if (IS("file"))
        node->file = token->kind == TOKEN_NODE ? (uint32_t)token->number + 1 : 0;
    else if (IS("emissionKind"))
        node->has_no_lines = SPELLS(parser, "NoDebug") || SPELLS(parser, "0");
    else if (IS("name") || IS("filename"))
        node->name = parse_string(parser);
    else if (IS("linkageName"))
        node->linkage_name = parse_string(parser);
    else if (IS("directory"))
        node->directory = parse_string(parser);
#undef IS
}

static DebugNode parse_node(Parser *parser, const char *text)
{
    seek(parser, text);
    ACCEPT_WORD(parser, "distinct");
    DebugNode node = {.kind = parser->token.text};
    expect_keyword(parser, TOKEN_METADATA, "debug metadata");
    expect(parser, '(');
    while (looking_at(parser, TOKEN_LABEL)) {
        String field = parser->token.text;
        advance(parser);
        read_field(parser, field, &node);
        while (!looking_at(parser, ',') && !looking_at(parser, ')'))
            skip(parser);
        accept(parser, ',');
    }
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
        DebugNode node =
            parse_node(parser, unit->start + number_map_find(&unit->nodes, files.items[index]));
        found[index] = (DebugFile){.directory = node.directory, .name = node.name};
    }
    unit_number_files(&unit->unit, found, files.count);
    EACH(index, files.count)
        *number_map_slot(arena, &unit->file_numbers, files.items[index] + 1) = found[index].number;
}

/* A node's entry in a cache is 0 until it is met, and this while what it rests on is being read. */
enum { BEING_READ = 1, FIRST_ENTRY };

static uint32_t *cache_entry(Parser *parser, NumberMap *cache, const char *node)
{
    uint32_t *entry =
        number_map_slot(parser->reader.scratch, cache, (uint32_t)(node - parser->unit->start));
    if (*entry == BEING_READ)
        FAIL_AT(parser, node, "this debug metadata lies inside itself");
    return entry;
}

static void settle(Parser *parser, NumberMap *cache, uint32_t offset, uint32_t number)
{
    *number_map_slot(parser->reader.scratch, cache, offset) = number + FIRST_ENTRY;
}

static bool unit_has_lines(Parser *parser, const char *unit)
{
    DebugCache *cache = &parser->debug;
    if (unit && unit != cache->last_unit) {
        cache->last_unit = unit;
        cache->last_unit_has_lines = !parse_node(parser, unit).has_no_lines;
    }
    return !unit || cache->last_unit_has_lines;
}

/* Goes outwards to a scope that is known or is a function, and then fills in those on the way. */
static DebugScope read_scope(Parser *parser, const char *text)
{
    DebugCache *cache = &parser->debug;
    Arena *scratch = parser->reader.scratch;
    uint32_t base = parser->stack.count;
    DebugScope scope = {0};
    while (text) {
        uint32_t *entry = cache_entry(parser, &cache->scope_numbers, text);
        if (*entry) {
            scope = cache->scopes.items[*entry - FIRST_ENTRY];
            break;
        }
        *entry = BEING_READ;
        DebugNode node = parse_node(parser, text);
        PUSH(scratch, parser->stack, (uint32_t)(text - parser->unit->start));
        PUSH(scratch, parser->stack, number_map_find(&parser->unit->file_numbers, node.file));
        if (string_equal(node.kind, STRING("DISubprogram"))) {
            scope.function = node.linkage_name.length ? node.linkage_name : node.name;
            scope.has_lines = unit_has_lines(parser, node.unit);
            break;
        }
        text = node.scope;
    }
    while (parser->stack.count > base) {
        uint32_t file = POP(parser->stack);
        scope.file = file ? file : scope.file;
        settle(parser, &cache->scope_numbers, POP(parser->stack), cache->scopes.count);
        PUSH(scratch, cache->scopes, scope);
    }
    return scope;
}

/* Likewise along the calls that were inlined, so that a line comes after the one it rests on. */
uint32_t read_line(Parser *parser, const char *text)
{
    DebugCache *cache = &parser->debug;
    Function *function = parser->reader.function;
    uint32_t line = 0;
    while (text) {
        uint32_t *entry = cache_entry(parser, &cache->lines, text);
        if (*entry) {
            line = *entry - FIRST_ENTRY;
            break;
        }
        *entry = BEING_READ;
        DebugNode node = parse_node(parser, text);
        PUSH(parser->reader.scratch, cache->pending,
             (PendingLine){text, node.scope, node.line, node.column});
        text = node.inlined_at;
    }
    while (cache->pending.count > 0) {
        PendingLine pending = POP(cache->pending);
        DebugScope scope = read_scope(parser, pending.scope);
        if (scope.has_lines && scope.file) {
            PUSH(function->arena, function->lines,
                 (SourceLine){scope.file, pending.line, pending.column, line, scope.function});
            line = function->lines.count;
        }
        settle(parser, &cache->lines, (uint32_t)(pending.text - parser->unit->start), line);
    }
    return line;
}
