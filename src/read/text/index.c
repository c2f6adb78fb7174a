/* Indexes a file. A first scan finds where each top-level entity is, since anything may be used
 * before it is defined. The entities are then parsed in dependency order, except for function
 * bodies. */
#include "read/text/index.h"

#include "read/text/cursor.h"

typedef struct {
    Parser parser;
    TextUnit *unit;
    Arena *arena;
    Places values, groups, annotations, flags, compile_units, unchecked;
    Indices files;
    String triple, layout;
    Position layout_position;
} Index;

bool at_top_level(Parser *parser)
{
    switch (parser->token.kind) {
    case TOKEN_END:
    case '^': return true;
    case TOKEN_WORD: return *parser->token.start == '$';
    case TOKEN_TARGET: return peek(parser) != '(';
    case TOKEN_GLOBAL:
    case TOKEN_LOCAL:
    case TOKEN_NODE:
    case TOKEN_METADATA: return peek(parser) == '=';
    default: return is_top_level_keyword(parser->token.kind);
    }
}

static void skip_to_top_level(Parser *parser)
{
    while (!at_top_level(parser))
        skip(parser);
}

/* Of the groups in braces after the parameters, the body is the one that is not part of a constant
 * or of metadata. */
static void skip_to_body(Parser *parser)
{
    const char *mark = scan_to_either(parser->cursor, parser->unit->end, '@', '{');
    seek(parser, mark ? mark : parser->cursor);
    while (!looking_at(parser, TOKEN_GLOBAL))
        if (parser->token.kind == TOKEN_END || parser->token.kind == TOKEN_DEFINE)
            fail_expecting(parser, "the function's name");
        else
            skip(parser);
    while (!looking_at(parser, '{')) {
        if (looking_at(parser, TOKEN_END) || is_top_level_keyword(parser->token.kind))
            fail_expecting(parser, "the function's body");
        if (accept(parser, TOKEN_EXTRA_DATA)) {
            if (looking_at(parser, '{') || looking_at(parser, TOKEN_LOCAL))
                skip(parser);
            if (looking_at(parser, '{'))
                skip(parser);
        } else {
            if (looking_at(parser, '!') || looking_at(parser, '<'))
                advance(parser);
            skip(parser);
        }
    }
}

static void index_body(Index *index, FunctionText *function)
{
    Parser *parser = &index->parser;
    TextUnit *unit = index->unit;
    BodyNotes notes = {index->arena, unit->start, &unit->mentions, 0};
    function->first_mention = unit->mentions.count;
    const char *end = scan_body(parser->token.start, unit->end, &notes);
    if (!end)
        FAIL(parser, "the body of this function is never closed");
    function->mention_end = unit->mentions.count;
    function->body_start = offset_in(unit, parser->token.start);
    function->body_end = offset_in(unit, end);
    /* Memory is reserved by this count, so stray '=' characters must not inflate it. */
    function->results = min_u32(notes.results, (function->body_end - function->body_start) / 8);
    seek(parser, end);
}

static void index_function(Index *index)
{
    Parser *parser = &index->parser;
    FunctionText function = {.header = offset_in(index->unit, parser->cursor)};
    if (looking_at(parser, TOKEN_DEFINE)) {
        skip_to_body(parser);
        index_body(index, &function);
    } else {
        advance(parser);
        skip_to_top_level(parser);
    }
    PUSH(index->arena, index->unit->functions, function);
}

static void index_type(Index *index)
{
    Parser *parser = &index->parser;
    TextUnit *unit = index->unit;
    uint32_t *number =
        name_table_slot(index->arena, &unit->type_names, token_key(parser, index->arena));
    if (*number)
        FAIL(parser, "the type %.*s is defined twice", SHOW(token_spelling(parser)));
    advance(parser);
    expect(parser, '=');
    if (!ACCEPT_WORD(parser, "type"))
        fail_expecting(parser, "'type'");
    PUSH(index->arena, unit->named_types, (NamedType){parser->token.start, TYPE_UNREAD});
    *number = unit->named_types.count;
    skip_to_top_level(parser);
}

/* Returns the end of a node that is printed as `!DIName(...)` or `!{...}`, or NULL. */
static const char *scan_usual_node(const TextUnit *unit, const char *at)
{
    at += STARTS_WITH(at, "distinct ") ? strlen("distinct ") : 0;
    if (*at != '!' || is_digit(at[1]))
        return NULL;
    const char *open = scan_name(at + 1);
    return *open == (open == at + 1 ? '{' : '(') ? scan_group(open, unit->end) : NULL;
}

/* Reads on from `at`, just past its name. Returns the end of its text, or the start of the next
 * token. */
static const char *index_node(Index *index, const char *name, uint32_t number, const char *at)
{
    Parser *parser = &index->parser;
    uint32_t *offset = number_map_slot(index->arena, &index->unit->nodes, number);
    if (*offset)
        FAIL_AT(parser, name, "%.*s is defined twice", (int)(at - name), name);
    Cursor cursor = {parser, at};
    TAKE_MARK(&cursor, " = ");
    peek_char(&cursor);
    *offset = offset_in(index->unit, cursor.at);
    if (STARTS_WITH(cursor.at, "!DIFile") && ends_word(cursor.at[strlen("!DIFile")]))
        PUSH(index->arena, index->files, number);
    if (index->unit->unit.options->checks_all)
        PUSH(index->arena, index->unchecked, cursor.at);
    const char *end = scan_usual_node(index->unit, cursor.at);
    if (end)
        return end;
    skip_metadata(to_tokens(&cursor));
    return parser->token.start;
}

/* They come in a run, one to a line. */
static void index_nodes(Index *index)
{
    Parser *parser = &index->parser;
    const char *name = parser->token.start, *end;
    Digits number = {parser->cursor, (uint32_t)parser->token.number, true};
    do {
        end = index_node(index, name, number.value, number.end);
        name = end + 1;
    } while (STARTS_WITH(end, "\n!") && (number = scan_digits(name + 1)).is_short);
    seek(parser, end);
}

static void index_named_metadata(Index *index)
{
    Parser *parser = &index->parser;
    NamedKind kind = unit_add_metadata_name(&index->unit->unit, parser->token.text);
    Places *places = kind == NAMED_ANNOTATIONS     ? &index->annotations
                     : kind == NAMED_FLAGS         ? &index->flags
                     : kind == NAMED_COMPILE_UNITS ? &index->compile_units
                                                   : NULL;
    advance(parser);
    expect(parser, '=');
    if (places)
        PUSH(index->arena, *places, parser->token.start);
    if (index->unit->unit.options->checks_all)
        PUSH(index->arena, index->unchecked, parser->token.start);
    skip_metadata(parser);
}

static void index_group(Index *index)
{
    Parser *parser = &index->parser;
    advance(parser);
    PUSH(index->arena, index->groups, parser->token.start);
    expect_keyword(parser, TOKEN_GROUP, "the number of a group, such as #0");
    expect(parser, '=');
    skip(parser);
}

static void parse_group(Index *index)
{
    Parser *parser = &index->parser;
    TextUnit *unit = index->unit;
    uint32_t key = (uint32_t)parser->token.number;
    FunctionAttributes attributes = {0};
    parse_function_attributes(parser, &attributes); /* an earlier group of this number */
    expect(parser, '=');
    expect(parser, '{');
    parse_function_attributes(parser, &attributes);
    expect(parser, '}');
    PUSH(index->arena, unit->groups, attributes);
    *number_map_slot(index->arena, &unit->group_numbers, key) = unit->groups.count;
}

static void parse_target(Index *index)
{
    Parser *parser = &index->parser;
    advance(parser);
    bool is_layout = ACCEPT_WORD(parser, "datalayout");
    if (!is_layout && !ACCEPT_WORD(parser, "triple"))
        fail_expecting(parser, "'triple' or 'datalayout'");
    expect(parser, '=');
    if (is_layout)
        index->layout_position = token_position(parser);
    *(is_layout ? &index->layout : &index->triple) = parse_string(parser);
}

/* The properties in brackets only say how LLVM's own assembler is to read the lines. */
static void parse_module_assembly(Index *index)
{
    Parser *parser = &index->parser;
    advance(parser);
    expect_keyword(parser, TOKEN_ASM, "'asm'");
    if (looking_at(parser, '('))
        skip(parser);
    do
        unit_add_assembly(&index->unit->unit, parse_string(parser));
    while (looking_at(parser, TOKEN_STRING));
}

/* Comdats, summaries and orders of uses mean nothing to PTX. */
static void skip_unused(Parser *parser)
{
    if (!at_top_level(parser))
        fail_expecting(parser, "LLVM IR: a function, a global, a type or metadata");
    Cursor cursor = {parser, parser->cursor};
    (void)TAKE_TEXT(&cursor, " = comdat any\n");
    skip_to_top_level(to_tokens(&cursor));
}

static void index_entity(Index *index)
{
    Parser *parser = &index->parser;
    switch (parser->token.kind) {
    case TOKEN_NODE: index_nodes(index); return;
    case TOKEN_METADATA: index_named_metadata(index); return;
    case TOKEN_DEFINE:
    case TOKEN_DECLARE: index_function(index); return;
    case TOKEN_LOCAL: index_type(index); return;
    case TOKEN_ATTRIBUTES: index_group(index); return;
    case TOKEN_TARGET: parse_target(index); return;
    case TOKEN_GLOBAL:
        PUSH(index->arena, index->values, parser->token.start);
        advance(parser);
        skip_to_top_level(parser);
        return;
    case TOKEN_MODULE: parse_module_assembly(index); return;
    case TOKEN_SOURCE_FILENAME:
        advance(parser);
        expect(parser, '=');
        unit_set_source_name(&index->unit->unit, parse_string(parser));
        return;
    default: skip_unused(parser);
    }
}

/* Runs of accesses to one variable are common, and comparing a name is quicker than hashing it. */
static bool is_mentioned_again(const char *mention, const char *previous, uint32_t length,
                               const char *end)
{
    return length > 0 && length < (uint32_t)(end - mention) &&
           texts_equal(previous, mention, length) && ends_word(mention[length]);
}

static void find_references(const Unit *unit, Symbol *function)
{
    const TextUnit *text = (const TextUnit *)unit;
    const FunctionText *body = function_text(text, function);
    if (body->first_mention == body->mention_end)
        return;
    Parser parser;
    parser_start(&parser, text, text->constants);
    Mentioned last = {0};
    for (uint32_t next = body->first_mention; next < body->mention_end; next++) {
        const char *mention = text->start + text->mentions.items[next];
        if (STARTS_WITH(mention, "@llvm.") && !text->has_llvm_symbol)
            continue; /* an intrinsic has no symbol */
        if (!is_mentioned_again(mention, parser.token.start, last.name_length, text->end)) {
            seek(&parser, mention);
            const Global *global = find_global(&parser);
            last = (Mentioned){global ? (uint32_t)(global - text->globals.items) + 1 : 0,
                               token_spelling(&parser).length};
        }
        text->mentioned[next] = last;
        SymbolId symbol = last.global ? text->globals.items[last.global - 1].symbol : NO_SYMBOL;
        if (symbol != NO_SYMBOL)
            PUSH(unit->module->arena, function->function.references, symbol);
    }
}

static void parse_each(Parser *parser, Places places, void (*parse)(Parser *))
{
    EACH(place, places.count) {
        seek(parser, places.items[place]);
        parse(parser);
    }
}

static TextUnit *new_unit(const Unit *common)
{
    Arena *arena = common->module->arena;
    String bytes = common->source->bytes;
    TextUnit *unit = NEW(arena, TextUnit, 1);
    unit->unit = *common;
    unit->unit.read_body = read_text_body;
    unit->unit.read_tuple = read_text_tuple;
    unit->unit.find_references = find_references;
    unit->start = bytes.data;
    unit->end = bytes.data + bytes.length;
    unit->nodes.dense_limit = unit->group_numbers.dense_limit = bytes.length / 8;
    keyword_table_fill(&unit->keywords);
    unit->constants = NEW_UNSET(arena, Function, 1);
    function_start(unit->constants, common->module, NULL, arena, arena);
    return unit;
}

void index_text(const Unit *common)
{
    TextUnit *unit = new_unit(common);
    Index index = {.unit = unit, .arena = common->module->arena};
    Parser *parser = &index.parser;
    parser_start(parser, unit, unit->constants);
    for (seek(parser, unit->start); !looking_at(parser, TOKEN_END);)
        index_entity(&index);

    unit_set_target(&unit->unit, index.triple, index.layout, index.layout_position);
    unit->layout = index.layout.length ? index.layout : common->module->types->layout.text;
    define_named_types(parser);
    EACH(group, index.groups.count) {
        seek(parser, index.groups.items[group]);
        parse_group(&index);
    }
    unit->mentioned = NEW(index.arena, Mentioned, unit->mentions.count);
    parse_globals(parser, unit, index.values);
    parse_each(parser, index.unchecked, check_metadata);
    parse_each(parser, index.annotations, parse_annotations);
    parse_each(parser, index.flags, parse_module_flags);
    if (common->options->keeps_lines && index.compile_units.count) {
        seek(parser, index.compile_units.items[0]);
        index_debug_metadata(parser, unit, index.files);
    }
}
