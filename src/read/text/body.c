/* The body of a function: its parameters, blocks and statements. */
#include "read/text/cursor.h"

static void parse_statement(Parser *parser)
{
    Reader *reader = &parser->reader;
    Cursor cursor = cursor_start(parser);
    Token name;
    name.kind = TOKEN_END;
    name.start = cursor.at;
    reader->location = position_of(parser, cursor.at);
    if (*cursor.at == '%') {
        take_name(&cursor, &name);
        take_mark(&cursor, '=');
    }
    Value first = reader->body->instructions.count;
    Value result = take_instruction(parser, cursor.at);
    if (type_of(reader->body, result) != TYPE_VOID)
        define_value(parser, &name, result);
    else if (name.kind == TOKEN_LOCAL)
        FAIL_AT(parser, name.start, "the instruction has no result to name");
    if (*parser->token.start == ',' || *parser->token.start == '!')
        take_attachments(parser, first, result);
}

static void parse_block(Parser *parser)
{
    bool has_label = looking_at(parser, TOKEN_LABEL);
    Token no_name = {.kind = TOKEN_END, .start = parser->token.start};
    reader_enter(&parser->reader, define_block(parser, has_label ? &parser->token : &no_name));
    if (has_label)
        parser->token.start = skip_blanks(parser, parser->cursor);
    while (parser->reader.block != NO_BLOCK) {
        if (*parser->token.start == '#' && (resume(parser), accept(parser, TOKEN_RECORD)))
            skip(parser);
        else
            parse_statement(parser);
    }
    resume(parser);
}

/* The index has checked the list, so only the names matter. */
static void name_parameters(Parser *parser)
{
    uint32_t count = parser->reader.function->symbol->function.signature.count;
    advance(parser);
    EACH(index, count) {
        parse_type(parser);
        while (!looking_at(parser, TOKEN_LOCAL) && !looking_at(parser, ',') &&
               !looking_at(parser, ')'))
            skip(parser);
        define_value(parser, &parser->token, index + 1);
        accept(parser, TOKEN_LOCAL);
        advance(parser);
    }
}

void read_text_body(const Unit *unit, Function *function)
{
    const TextUnit *text = (const TextUnit *)unit;
    const Symbol *symbol = function->symbol;
    Parser parser;
    parser_start(&parser, text, function);
    RESERVE(parser.reader.scratch, parser.stack, 64U);
    RESERVE(function->arena, function->body.instructions,
            min_u32(symbol->function.size + symbol->function.size / 4, LIMIT_INSTRUCTIONS / 2));
    const char *name = text->start + (symbol->position - unit->source->start);
    parser.locals.numbered.dense_limit =
        (uint32_t)(text->start + symbol->function.body_end - name) / 4;
    number_map_reserve(parser.reader.scratch, &parser.locals.numbered, 2 * symbol->function.size);
    seek(&parser, name);
    advance(&parser);
    name_parameters(&parser);
    seek(&parser, text->start + symbol->function.body_start + 1);
    do
        parse_block(&parser);
    while (!looking_at(&parser, '}') && !looking_at(&parser, TOKEN_USELISTORDER));
    check_all_defined(&parser);
    reader_finish(&parser.reader);
}
