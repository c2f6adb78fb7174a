/* The ordinal of each label in its function, for blockaddress and indirectbr. A constant may name a
 * block of a body that is not being parsed, so that body's labels are found by scanning its
 * tokens. */
#include "read/text/parser.h"

/* With no label, the slot holds the first place past the labels, once the body has been scanned. */
static uint32_t *place_slot(Parser *parser, const Symbol *function, const Token *label)
{
    Arena *scratch = parser->reader.scratch;
    Text key = {.arena = scratch};
    text_add_unsigned(&key, function->function.body);
    if (label && label->is_numbered) {
        text_add_char(&key, '#');
        text_add_unsigned(&key, label->number);
    } else if (label) {
        text_add_char(&key, '%');
        text_add(&key, label->has_escapes ? unescape(scratch, label->text) : label->text);
    }
    return name_table_slot(scratch, &parser->label_places, text_string(&key));
}

/* The entry block is no destination, and need have no label. Returns the last place. */
static uint32_t find_labels(Parser *parser, const Symbol *function)
{
    const char *saved = parser->token.start;
    const FunctionText *text = function_text(parser->unit, function);
    const char *end = parser->unit->start + text->body_end;
    uint32_t place = 0;
    seek(parser, parser->unit->start + text->body_start + 1);
    for (advance(parser); parser->token.start < end && !looking_at(parser, TOKEN_END);
         advance(parser))
        if (looking_at(parser, TOKEN_LABEL))
            *place_slot(parser, function, &parser->token) = ++place;
    seek(parser, saved);
    return place;
}

uint32_t find_block_place(Parser *parser, const Symbol *function)
{
    if (!looking_at(parser, TOKEN_LOCAL))
        fail_expecting(parser, "the name of a block");
    uint32_t end = *place_slot(parser, function, NULL);
    if (end == 0) {
        end = find_labels(parser, function) + 1;
        *place_slot(parser, function, NULL) = end;
    }
    uint32_t place = *place_slot(parser, function, &parser->token);
    /* A numbered block need have no label; before LLVM 9, only a comment gave its number. */
    if (place == 0 && parser->token.is_numbered)
        return end + (uint32_t)parser->token.number;
    if (place == 0)
        FAIL(parser, "%.*s is no label of @%.*s, or is that of its entry block",
             SHOW(token_spelling(parser)), SHOW(function->name));
    return place;
}

Value parse_block_address(Parser *parser, Type type)
{
    const Unit *unit = &parser->unit->unit;
    advance(parser);
    expect(parser, '(');
    const Global *global = looking_at(parser, TOKEN_GLOBAL) ? find_global(parser) : NULL;
    const Symbol *function = module_symbol(unit->module, global ? global->symbol : NO_SYMBOL);
    if (function->kind != SYMBOL_FUNCTION || !function->is_defined)
        fail_expecting(parser, "a function that is defined");
    advance(parser);
    expect(parser, ',');
    /* If another file's definition was chosen, this one never runs, and any address serves. */
    uint32_t place = function->function.unit == unit ? find_block_place(parser, function) : 0;
    expect_keyword(parser, TOKEN_LOCAL, "the name of a block");
    expect(parser, ')');
    return make_block_address(&parser->reader, type, place);
}
