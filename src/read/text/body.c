/* The body of a function: its parameters, blocks and statements. */
#include "read/text/cursor.h"

/* Most results have a name as long as the previous one, which is `width`. Predicting that lets the
 * processor start on the instruction while it is still converting the name's digits. */
static ALWAYS_INLINE void take_result(Cursor *cursor, Token *name, uint32_t *width)
{
    const char *guess = cursor->at + *width;
    take_name(cursor, name);
    if (USUALLY(name->is_numbered && cursor->at >= guess && STARTS_WITH(guess, " = "))) {
        cursor->at = guess + strlen(" = ");
        return;
    }
    *width = name->is_numbered ? (uint32_t)(cursor->at - name->start) : *width;
    TAKE_MARK(cursor, " = ");
}

/* This and the next two start at a token, and leave the cursor at one. */
static ALWAYS_INLINE void take_statement(Cursor *cursor)
{
    Parser *parser = cursor->parser;
    Reader *reader = &parser->reader;
    Token name;
    name.kind = TOKEN_END;
    name.start = cursor->at;
    reader->location = position_of(parser, cursor->at);
    if (*cursor->at == '%')
        take_result(cursor, &name, &parser->locals.width);
    Value first = reader->body->instructions.count;
    Value result = from_tokens(cursor, take_instruction(parser, cursor->at));
    if (type_of(reader->body, result) != TYPE_VOID)
        define_value(parser, &name, result);
    else if (name.kind == TOKEN_LOCAL)
        FAIL_AT(parser, name.start, "the instruction has no result to name");
    if (TAKE_TEXT(cursor, "\n  %"))
        cursor->at--;
    else if (*cursor->at == ',' || peek_char(cursor) == ',' || *cursor->at == '!')
        cursor->at = take_attachments(parser, cursor->at, first, result);
}

static ALWAYS_INLINE bool take_record(Cursor *cursor)
{
    Parser *parser = cursor->parser;
    const char *start = cursor->at, *name_end = scan_name(start + 1), *open = name_end;
    const char *end =
        STARTS_WITH(start, "#dbg_") && *open == '(' ? scan_group(open, parser->unit->end) : NULL;
    if (end) {
        cursor->at = skip_blanks(parser, end);
    } else {
        if (!accept(to_tokens(cursor), TOKEN_RECORD))
            return false;
        open = parser->token.start;
        skip(parser);
        *cursor = cursor_start(parser);
    }
    if (parser->reader.function->opening && STARTS_WITH(start, "#dbg_")) {
        const char *name = start + strlen("#dbg_");
        note_debug_record(parser, record_named((String){name, (uint32_t)(name_end - name)}), open,
                          false);
    }
    return true;
}

/* Takes any label. Returns NO_BLOCK where the blocks end. */
static ALWAYS_INLINE BlockId take_label(Cursor *cursor)
{
    Parser *parser = cursor->parser;
    Digits digits = scan_any_digits(cursor->at);
    Token name = {
        .kind = TOKEN_LABEL, .is_numbered = true, .start = cursor->at, .number = digits.value};
    if (digits.is_short && *digits.end == ':') {
        cursor->at = digits.end + 1;
    } else if (looking_at(to_tokens(cursor), TOKEN_LABEL)) {
        name = parser->token;
        cursor->at = parser->cursor;
    } else if (parser->reader.body->blocks.count &&
               (looking_at(parser, '}') || looking_at(parser, TOKEN_USELISTORDER))) {
        return NO_BLOCK;
    } else {
        name.kind = TOKEN_END;
    }
    peek_char(cursor);
    return define_block(parser, &name);
}

static void take_blocks(Parser *parser, const char *start)
{
    Cursor cursor = {parser, skip_blanks(parser, start)};
    for (BlockId block; (block = take_label(&cursor)) != NO_BLOCK;) {
        reader_enter(&parser->reader, block);
        do
            if (*cursor.at != '#' || !take_record(&cursor))
                take_statement(&cursor);
        while (parser->reader.block != NO_BLOCK);
    }
}

static void name_parameters(Parser *parser, const FunctionText *text)
{
    const TextUnit *unit = parser->unit;
    EACH(index, parser->reader.function->symbol->function.signature.count) {
        Cursor cursor = {parser,
                         unit->start + unit->parameters.items[text->first_parameter + index]};
        Token name = {.kind = TOKEN_END, .start = cursor.at};
        if (*cursor.at == '%')
            take_name(&cursor, &name);
        define_value(parser, &name, index + 1);
    }
}

/* An array that grows leaves its old items behind, so each starts at a likely size. */
static void make_room(Parser *parser, const FunctionText *text)
{
    Function *function = parser->reader.function;
    uint32_t size = function->symbol->function.size;
    RESERVE(function->arena, function->body.instructions,
            min_u32(size + size / 4, LIMIT_INSTRUCTIONS / 2));
    RESERVE(function->arena, function->body.blocks, size / 8);
    RESERVE(function->arena, function->body.edges, size / 6);
    if (parser->unit->has_lines)
        RESERVE(function->arena, function->origins, size);
    RESERVE(function->scratch, parser->stack, 64U);
    parser->locals.numbered.dense_limit = (text->body_end - text->header) / 4;
    number_map_reserve(function->scratch, &parser->locals.numbered, 2 * size);
}

void read_text_body(const Unit *unit, Function *function)
{
    Parser parser;
    parser_start(&parser, (const TextUnit *)unit, function);
    const FunctionText *text = function_text(parser.unit, function->symbol);
    make_room(&parser, text);
    parser.lines.reader = &parser.reader;
    parser.lines.nodes = (NodeReader){&parser, read_text_node};
    parser.debug_records.lines = &parser.lines;
    parser.next_mention = text->first_mention;
    parser.mention_end = text->mention_end;
    name_parameters(&parser, text);
    bool is_described = unit->debug.units.count && read_text_subprogram(&parser);
    take_blocks(&parser, parser.unit->start + text->body_start + 1);
    check_all_defined(&parser);
    reader_finish(&parser.reader);
    if (is_described)
        read_text_records(&parser);
}
