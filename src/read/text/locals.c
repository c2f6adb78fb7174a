/* The names of a body's values and blocks. */
#include "read/text/cursor.h"

/* Values and blocks share their names. A name stands for a value, for a placeholder, or with this
 * bit for a block. */
#define BLOCK_BIT UINT32_C(0x20000000)

/* A body with this many names is taken to give one to each value. */
enum { MANY_NAMES = 32 };

static inline bool is_block(uint32_t meaning)
{
    return (meaning & (CONSTANT_BIT | BLOCK_BIT)) == BLOCK_BIT;
}

/* A name in quotes, or with a long number, is left to the lexer. */
const char *scan_other_local(Parser *parser, const char *at, Token *name)
{
    const char *end = scan_name(at + 1);
    if (end == at + 1 || is_digit(at[1])) {
        seek(parser, at);
        *name = parser->token;
        return parser->cursor;
    }
    name->has_escapes = false;
    name->text = (String){at + 1, (uint32_t)(end - at - 1)};
    return end;
}

static ALWAYS_INLINE uint32_t *find_local(Parser *parser, const Token *name)
{
    Arena *scratch = parser->reader.scratch;
    if (name->is_numbered)
        return number_map_slot(scratch, &parser->locals.numbered, (uint32_t)name->number);
    if (parser->locals.named.count == MANY_NAMES)
        name_table_reserve(scratch, &parser->locals.named,
                           parser->reader.function->symbol->function.size);
    return name_table_slot(scratch, &parser->locals.named,
                           name->has_escapes ? unescape(scratch, name->text) : name->text);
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

static _Noreturn void fail_defined_twice(Parser *parser, const Token *name)
{
    if (name->kind != TOKEN_LOCAL && name->kind != TOKEN_LABEL)
        FAIL_AT(parser, name->start, "this has no name, so it is %%%u, which is something else",
                parser->locals.next_number - 1);
    seek(parser, name->start);
    FAIL(parser, "%%%.*s is defined twice, or is both a value and a label",
         SHOW(parser->token.text));
}

static void resolve_forward(Parser *parser, const Token *name, Value placeholder, Value value)
{
    if (!value_is_forward(placeholder))
        fail_defined_twice(parser, name);
    ForwardReference *forward = reader_forward(&parser->reader, placeholder);
    Type type = type_of(parser->reader.body, value);
    forward->value = value;
    if (forward->type == type)
        return;
    seek(parser, text_at(parser->unit, forward->position));
    FAIL(parser, "%.*s has type %s, not %s", SHOW(token_spelling(parser)),
         name_of_type(parser, type), name_of_type(parser, forward->type));
}

void define_value(Parser *parser, const Token *name, Value value)
{
    uint32_t *meaning = find_defined(parser, name);
    if (*meaning)
        resolve_forward(parser, name, *meaning, value);
    *meaning = value;
}

Value take_local(Parser *parser, const char *at, Type type, bool is_in_phi)
{
    Reader *reader = &parser->reader;
    Cursor cursor = {parser, at};
    Token name;
    take_name(&cursor, &name);
    uint32_t *meaning = find_local(parser, &name);
    if (!*meaning)
        *meaning = reader_new_forward(reader, type, position_of(parser, at));
    Value value = *meaning;
    Type found = is_block(value) ? TYPE_LABEL : reader_type(reader, value);
    if (found != type) {
        seek(parser, at);
        FAIL(parser, "%.*s has type %s, not %s", SHOW(token_spelling(parser)),
             name_of_type(parser, found), name_of_type(parser, type));
    }
    reader->has_early_use |= value_is_forward(value) && !is_in_phi;
    cursor_finish(&cursor);
    return value;
}

Value find_defined_value(Parser *parser, const Token *name)
{
    uint32_t meaning = *find_local(parser, name);
    return is_block(meaning) ? NO_VALUE : meaning;
}

Value parse_value(Parser *parser, Type type)
{
    if (!looking_at(parser, TOKEN_LOCAL))
        return parse_constant(parser, type);
    Value value = take_local(parser, parser->token.start, type, false);
    relex(parser);
    return value;
}

Value parse_typed_value(Parser *parser)
{
    return parse_value(parser, parse_value_type(parser));
}

static uint32_t new_block(Parser *parser, const Token *name)
{
    PUSH(parser->reader.scratch, parser->locals.block_mentions,
         offset_in(parser->unit, name->start));
    return function_add_block(parser->reader.function) | BLOCK_BIT;
}

BlockId take_block(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    if (*at != '%' && peek_char(&cursor) != '%')
        fail_expecting(to_tokens(&cursor), "the name of a block");
    Token name;
    take_name(&cursor, &name);
    uint32_t *meaning = find_local(parser, &name);
    if (!*meaning)
        *meaning = new_block(parser, &name);
    if (!is_block(*meaning)) {
        seek(parser, at);
        FAIL(parser, "%.*s is a value, not a label", SHOW(token_spelling(parser)));
    }
    cursor_finish(&cursor);
    return *meaning & ~BLOCK_BIT;
}

BlockId define_block(Parser *parser, const Token *name)
{
    uint32_t *meaning = find_defined(parser, name);
    if (!*meaning)
        *meaning = new_block(parser, name);
    BlockId block = *meaning & ~BLOCK_BIT;
    if (!is_block(*meaning) || block_at(parser->reader.body, block)->end != NO_VALUE)
        fail_defined_twice(parser, name);
    return block;
}

void check_all_defined(Parser *parser)
{
    const Reader *reader = &parser->reader;
    const char *start = parser->unit->start, *first = parser->unit->end;
    EACH(index, reader->forwards.count) {
        const ForwardReference *forward = &reader->forwards.items[index];
        const char *use = text_at(parser->unit, forward->position);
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
