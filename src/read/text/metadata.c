/* Metadata, which is parsed only where something asks for it. */
#include "read/alias_tags.h"
#include "read/text/cursor.h"

void skip_metadata(Parser *parser)
{
    if (accept(parser, TOKEN_NODE))
        return;
    ACCEPT_WORD(parser, "distinct");
    if (!accept(parser, '!') && !accept(parser, TOKEN_METADATA))
        fail_expecting(parser, "metadata");
    skip(parser);
}

const char *find_node(const Parser *parser)
{
    if (!looking_at(parser, TOKEN_NODE))
        return parser->token.start;
    uint32_t offset = number_map_find(&parser->unit->nodes, (uint32_t)parser->token.number);
    if (offset == 0)
        FAIL(parser, "%.*s is not defined", SHOW(token_spelling(parser)));
    return parser->unit->start + offset;
}

/* Goes to the first member of the tuple whose text this is. False if it is no tuple. */
static bool enter_tuple_at(Parser *parser, const char *node)
{
    Cursor cursor = {parser, node};
    if (!TAKE_TEXT(&cursor, "!{") && !TAKE_TEXT(&cursor, "distinct !{")) {
        to_tokens(&cursor);
        ACCEPT_WORD(parser, "distinct");
        return accept(parser, '!') && accept(parser, '{');
    }
    to_tokens(&cursor);
    return true;
}

/* The same for the one that the token names or starts. */
static bool enter_tuple(Parser *parser)
{
    return enter_tuple_at(parser, find_node(parser));
}

static void skip_member(Parser *parser)
{
    while (!looking_at(parser, ',') && !looking_at(parser, '}'))
        skip(parser);
    accept(parser, ',');
}

/* Each of these reads a member, and returns its content if it is of the right sort. */

static String parse_string_member(Parser *parser)
{
    bool is_string = accept(parser, '!') && looking_at(parser, TOKEN_STRING);
    String text = is_string ? parse_string(parser) : STRING("");
    skip_member(parser);
    return text;
}

static bool parse_number_member(Parser *parser, uint64_t *number)
{
    bool is_number = accept(parser, TOKEN_TYPE) &&
                     (looking_at(parser, TOKEN_INTEGER) || looking_at(parser, TOKEN_BOOLEAN));
    if (is_number)
        *number = looking_at(parser, TOKEN_INTEGER) ? parser->token.number : parser->token.value;
    skip_member(parser);
    return is_number;
}

/* With typed pointers the global may be inside a cast. */
static const Global *parse_global_member(Parser *parser)
{
    const Global *global = NULL;
    if (!looking_at(parser, TOKEN_NULL) && !looking_at(parser, '!') &&
        !looking_at(parser, TOKEN_NODE) && !looking_at(parser, '}')) {
        parse_type(parser);
        const char *value = parser->token.start;
        while (accept(parser, TOKEN_CAST) && accept(parser, '('))
            parse_type(parser);
        if (looking_at(parser, TOKEN_GLOBAL) && !(global = find_global(parser)))
            FAIL(parser, "%.*s is not declared", SHOW(token_spelling(parser)));
        seek(parser, value);
    }
    skip_member(parser);
    return global;
}

/* A walk over the members of a tuple that are themselves tuples, each of which may be left at any
 * point. `*next` starts as the first member. */
static bool enter_next_tuple(Parser *parser, const char **next)
{
    while (*skip_blanks(parser, *next) != '}') {
        DebugKey member;
        const char *end = take_debug_key(parser, *next, &member);
        *next = *end == '}' ? end : skip_mark(parser, end, ',');
        if (member && enter_tuple_at(parser, text_at(parser->unit, member)))
            return true;
    }
    return false;
}

static void parse_annotation(Parser *parser)
{
    const Unit *unit = &parser->unit->unit;
    const Global *global = parse_global_member(parser);
    while (global && !looking_at(parser, '}')) {
        String key = parse_string_member(parser);
        const char *value = parser->token.start;
        uint64_t number;
        if (parse_number_member(parser, &number)) {
            unit_annotate(unit, global, key, number);
            continue;
        }
        const char *rest = parser->token.start;
        seek(parser, value);
        if (enter_tuple(parser))
            while (!looking_at(parser, '}'))
                if (parse_number_member(parser, &number))
                    unit_annotate(unit, global, key, number);
        seek(parser, rest);
    }
}

void parse_annotations(Parser *parser)
{
    if (enter_tuple(parser))
        for (const char *next = parser->token.start; enter_next_tuple(parser, &next);)
            parse_annotation(parser);
}

void parse_module_flags(Parser *parser)
{
    if (!enter_tuple(parser))
        return;
    for (const char *next = parser->token.start; enter_next_tuple(parser, &next);) {
        skip_member(parser);
        String key = parse_string_member(parser);
        uint64_t number;
        if (parse_number_member(parser, &number))
            unit_set_flag(&parser->unit->unit, key, number);
    }
}

static void parse_loop_hints(Parser *parser)
{
    uint16_t unroll = UNROLL_UNSPECIFIED;
    for (const char *next = parser->token.start; enter_next_tuple(parser, &next);) {
        if (!looking_at(parser, '!'))
            continue;
        String name = parse_string_member(parser);
        uint64_t number = 0;
        parse_number_member(parser, &number);
        unroll = unroll_with_hint(unroll, name, number);
    }
    reader_hint_loop(&parser->reader, parser->reader.body->instructions.count - 1, unroll);
}

static void parse_call_alignments(Parser *parser, Value first)
{
    const Body *body = parser->reader.body;
    if (first == body->instructions.count || opcode_of(body, first) != OP_CALL)
        return;
    Signature *signature = &parser->reader.function->calls.items[at(body, first)->c];
    for (uint64_t packed; !looking_at(parser, '}');)
        if (parse_number_member(parser, &packed))
            signature_align_slot(signature, packed);
}

/* Only a single interval is taken. */
static void parse_range(Parser *parser, Value result)
{
    uint64_t low, high;
    if (parse_number_member(parser, &low) && parse_number_member(parser, &high) &&
        looking_at(parser, '}'))
        mark_range(&parser->reader, result, low, high);
}

static inline void tag_last_instruction(Reader *reader, Value first, AttachmentKind kind,
                                        uint64_t number)
{
    if (first < reader->body->instructions.count)
        attach_alias_tag(reader, reader->body->instructions.count - 1, kind, number + 1);
}

OUT_OF_LINE static void parse_attachment(Parser *parser, Value first, Value result)
{
    Reader *reader = &parser->reader;
    AttachmentKind kind = attachment_named(parser->token.text);
    expect_keyword(parser, TOKEN_METADATA, "metadata");
    const char *node = parser->token.start;
    if (kind == ATTACHED_LOCATION && parser->unit->has_lines)
        reader_set_line(reader, first,
                        line_of_node(&parser->lines, position_of(parser, find_node(parser))));
    else if (kind == ATTACHED_ASSIGNMENT && reader->function->opening)
        note_assignment(&parser->debug_records, reader->body->instructions.count,
                        position_of(parser, find_node(parser)));
    else if (kind == ATTACHED_LOOP && enter_tuple(parser))
        parse_loop_hints(parser);
    else if (kind == ATTACHED_RANGE && opcode_of(reader->body, result) == OP_TARGET &&
             enter_tuple(parser))
        parse_range(parser, result);
    else if (kind == ATTACHED_CALL_ALIGNMENT && enter_tuple(parser))
        parse_call_alignments(parser, first);
    else if (kind == ATTACHED_INVARIANT)
        mark_invariant(reader, result);
    else if (kind == ATTACHED_SUBNORMALS)
        mark_subnormals(reader, first, reader->body->instructions.count);
    else if (reader->unit->options->checks_all)
        find_node(parser);
    else if (is_alias_attachment(kind) && looking_at(parser, TOKEN_NODE))
        tag_last_instruction(reader, first, kind, parser->token.number);
    seek(parser, node);
    skip_metadata(parser);
}

/* Most are a location or an alias tag, or are of no use, and name a node by its number. */
static ALWAYS_INLINE bool take_usual_attachment(Cursor *cursor, Value first)
{
    Parser *parser = cursor->parser;
    const TextUnit *unit = parser->unit;
    const char *end = cursor->at + strlen(", !dbg");
    AttachmentKind kind = ATTACHED_LOCATION;
    if (STARTS_WITH(cursor->at, ", !tbaa !")) {
        kind = ATTACHED_TYPE;
        end = cursor->at + strlen(", !tbaa");
    } else if (!STARTS_WITH(cursor->at, ", !dbg !")) {
        const char *name = cursor->at + strlen(", !");
        if (!STARTS_WITH(cursor->at, ", !") || STARTS[(uint8_t)*name] != STARTS_WORD)
            return false;
        end = scan_name(name);
        kind = attachment_named((String){name, (uint32_t)(end - name)});
        if (!STARTS_WITH(end, " !") || (kind != ATTACHED_OTHER && !is_alias_attachment(kind)))
            return false;
    }
    Digits node = scan_digits(end + strlen(" !"));
    if (!node.is_short || unit->unit.options->checks_all)
        return false;
    if (is_alias_attachment(kind)) {
        tag_last_instruction(&parser->reader, first, kind, node.value);
    } else if (kind == ATTACHED_LOCATION && unit->has_lines) {
        RecentLine *recent = &parser->recent_lines[node.value % COUNT_OF(parser->recent_lines)];
        if (recent->node != node.value + 1) {
            uint32_t offset = number_map_find(&unit->nodes, node.value);
            if (offset == 0)
                return false;
            *recent = (RecentLine){node.value + 1,
                                   line_of_node(&parser->lines, unit->unit.source->start + offset)};
        }
        reader_set_line(&parser->reader, first, recent->line);
    }
    cursor->at = node.end;
    return true;
}

/* An instruction may have taken the first comma already. */
const char *take_attachments(Parser *parser, const char *at, Value first, Value result)
{
    Cursor cursor = {parser, at};
    do {
        if (!take_usual_attachment(&cursor, first)) {
            seek(parser, cursor.at + (*cursor.at == ','));
            parse_attachment(parser, first, result);
            cursor = cursor_start(parser);
        }
        if (TAKE_TEXT(&cursor, "\n  %"))
            return cursor.at - 1;
    } while (*cursor.at == ',' || peek_char(&cursor) == ',');
    return cursor.at;
}

void check_metadata(Parser *parser)
{
    const char *start = parser->token.start;
    skip_metadata(parser);
    const char *end = parser->token.start;
    for (seek(parser, start); parser->token.start < end; advance(parser))
        find_node(parser);
}

static MetadataMember parse_member(Parser *parser)
{
    MetadataMember member = {.kind = MEMBER_OTHER};
    if (looking_at(parser, '!') && peek(parser) == TOKEN_STRING)
        return (MetadataMember){MEMBER_STRING, string_hash(parse_string_member(parser))};
    if (looking_at(parser, TOKEN_NODE) && parser->token.number < LAST_METADATA_ID)
        member = (MetadataMember){MEMBER_NODE, parser->token.number + 1};
    if (parse_number_member(parser, &member.value))
        member.kind = MEMBER_NUMBER;
    return member;
}

MetadataTuple read_text_tuple(const Unit *unit, Function *function, MetadataId node)
{
    const TextUnit *text = (const TextUnit *)unit;
    MetadataTuple tuple = {0};
    uint32_t offset = number_map_find(&text->nodes, node - 1);
    if (offset == 0)
        return tuple;
    Parser parser;
    parser_start(&parser, text, function);
    seek(&parser, text->start + offset);
    for (bool is_tuple = enter_tuple(&parser); is_tuple && !looking_at(&parser, '}');) {
        if (tuple.count == LONGEST_TUPLE)
            return (MetadataTuple){0};
        PUSH(function->arena, tuple, parse_member(&parser));
    }
    return tuple;
}
