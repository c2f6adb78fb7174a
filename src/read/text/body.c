/* The body of a function: its blocks, and the names of its values. */
#include "read/text/parser.h"

/* Values and blocks share their names. A name stands for a value, for a stand-in, or with this bit
 * for a block. */
#define BLOCK_BIT UINT32_C(0x20000000)

/* A body with this many names is taken to give one to each value. */
enum { MANY_NAMES = 32 };

static inline bool is_block(uint32_t meaning)
{
    return (meaning & (CONSTANT_BIT | BLOCK_BIT)) == BLOCK_BIT;
}

static inline uint32_t *find_local(Parser *parser, const Token *name)
{
    Arena *scratch = parser->reader.scratch;
    if (name->is_numbered)
        return number_map_slot(scratch, &parser->locals.numbered, (uint32_t)name->number);
    if (parser->locals.named.count == MANY_NAMES)
        name_table_reserve(scratch, &parser->locals.named,
                           parser->reader.function->symbol->function.size);
    return name_table_slot(scratch, &parser->locals.named,
                           name->is_quoted ? unescape(scratch, name->text) : name->text);
}

/* Where the meaning of a name that is being defined goes. What has no name gets the next number. */
static inline uint32_t *find_defined(Parser *parser, const Token *name)
{
    Locals *locals = &parser->locals;
    if (name->kind != TOKEN_LOCAL && name->kind != TOKEN_LABEL)
        return number_map_slot(parser->reader.scratch, &locals->numbered, locals->next_number++);
    if (name->is_numbered)
        locals->next_number = (uint32_t)name->number + 1;
    return find_local(parser, name);
}

static _Noreturn void fail_defined_twice(const Parser *parser, const Token *name)
{
    if (name->kind != TOKEN_LOCAL && name->kind != TOKEN_LABEL)
        FAIL_AT(parser, name->start, "this has no name, so it is %%%u, which is something else",
                parser->locals.next_number - 1);
    FAIL_AT(parser, name->start, "%%%.*s is defined twice, or is both a value and a label",
            SHOW(name->text));
}

static void settle_forward(Parser *parser, const Token *name, Value stand_in, Value value)
{
    if (!value_is_forward(stand_in))
        fail_defined_twice(parser, name);
    Forward *forward = reader_forward(&parser->reader, stand_in);
    Type type = type_of(parser->reader.body, value);
    forward->value = value;
    if (forward->type == type)
        return;
    seek(parser, parser->unit->start + (forward->position - parser->unit->unit.source->start));
    FAIL(parser, "%.*s has type %s, not %s", SHOW(token_spelling(parser)),
         name_of_type(parser, type), name_of_type(parser, forward->type));
}

static inline void define_value(Parser *parser, const Token *name, Value value)
{
    uint32_t *meaning = find_defined(parser, name);
    if (*meaning)
        settle_forward(parser, name, *meaning, value);
    *meaning = value;
}

static inline Value parse_local(Parser *parser, Type type)
{
    Reader *reader = &parser->reader;
    uint32_t *meaning = find_local(parser, &parser->token);
    if (!*meaning)
        *meaning = reader_new_forward(reader, type, token_position(parser));
    Value value = *meaning;
    Type found = is_block(value) ? TYPE_LABEL : reader_type(reader, value);
    if (found != type)
        FAIL(parser, "%.*s has type %s, not %s", SHOW(token_spelling(parser)),
             name_of_type(parser, found), name_of_type(parser, type));
    advance_past_operand(parser);
    return value;
}

Value parse_phi_value(Parser *parser, Type type)
{
    return looking_at(parser, TOKEN_LOCAL) ? parse_local(parser, type)
                                           : parse_constant(parser, type);
}

Value parse_value(Parser *parser, Type type)
{
    if (!looking_at(parser, TOKEN_LOCAL))
        return parse_constant(parser, type);
    Value value = parse_local(parser, type);
    parser->reader.has_early_use |= value_is_forward(value);
    return value;
}

Value parse_typed_value(Parser *parser)
{
    return parse_value(parser, parse_value_type(parser));
}

static uint32_t new_block(Parser *parser)
{
    PUSH(parser->reader.scratch, parser->locals.block_mentions,
         (uint32_t)(parser->token.start - parser->unit->start));
    return function_add_block(parser->reader.function) | BLOCK_BIT;
}

BlockId parse_block_name(Parser *parser)
{
    if (!looking_at(parser, TOKEN_LOCAL))
        fail_expecting(parser, "the name of a block");
    uint32_t *meaning = find_local(parser, &parser->token);
    if (!*meaning)
        *meaning = new_block(parser);
    uint32_t block = *meaning;
    if (!is_block(block))
        FAIL(parser, "%.*s is a value, not a label", SHOW(token_spelling(parser)));
    advance_past_operand(parser);
    return block & ~BLOCK_BIT;
}

static void start_block(Parser *parser)
{
    Token name = parser->token;
    if (name.kind != TOKEN_LABEL)
        name.kind = TOKEN_END;
    uint32_t *meaning = find_defined(parser, &name);
    if (!*meaning)
        *meaning = new_block(parser);
    BlockId block = *meaning & ~BLOCK_BIT;
    if (!is_block(*meaning) || block_at(parser->reader.body, block)->end != NO_VALUE)
        fail_defined_twice(parser, &name);
    reader_enter(&parser->reader, block);
    accept(parser, TOKEN_LABEL);
}

static void parse_statement(Parser *parser)
{
    Reader *reader = &parser->reader;
    Token name = parser->token;
    reader->location = token_position(parser);
    if (name.kind == TOKEN_LOCAL && ABSORB(parser, " =")) {
        advance(parser);
    } else if (name.kind == TOKEN_LOCAL) {
        advance(parser);
        expect(parser, '=');
    } else if (name.kind == TOKEN_LABEL || name.kind == '}') {
        FAIL(parser, "the block before this does not end in a terminator, such as br or ret");
    }
    Value first = reader->body->instructions.count;
    Value result = parse_instruction(parser);
    if (type_of(reader->body, result) != TYPE_VOID)
        define_value(parser, &name, result);
    else if (name.kind == TOKEN_LOCAL)
        FAIL_AT(parser, name.start, "the instruction has no result to name");
    if (looking_at(parser, ',') || looking_at(parser, TOKEN_METADATA))
        parse_attachments(parser, first, result);
}

static void parse_block(Parser *parser)
{
    start_block(parser);
    while (parser->reader.block != NO_BLOCK) {
        if (accept(parser, TOKEN_RECORD))
            skip(parser);
        else
            parse_statement(parser);
    }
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

static void check_all_defined(Parser *parser)
{
    const Reader *reader = &parser->reader;
    const char *start = parser->unit->start, *first = parser->unit->end;
    EACH(index, reader->forwards.count) {
        const Forward *forward = &reader->forwards.items[index];
        const char *use = start + (forward->position - reader->unit->source->start);
        if (forward->value == NO_VALUE && use < first)
            first = use;
    }
    EACH_BLOCK(block, reader->body) {
        const char *use = start + parser->locals.block_mentions.items[block];
        if (block_at(reader->body, block)->end == NO_VALUE && use < first)
            first = use;
    }
    if (first == parser->unit->end)
        return;
    seek(parser, first);
    FAIL(parser, "%.*s is not defined", SHOW(token_spelling(parser)));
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
