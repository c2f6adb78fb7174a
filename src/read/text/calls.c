/* The syntax of call and invoke. */
#include "read/text/cursor.h"

typedef struct {
    Value value; /* of an ordinary call */
    Global undeclared;
    bool is_assembly, has_side_effects;
    String text, constraints;
} Callee;

static void parse_assembly(Parser *parser, Callee *callee)
{
    callee->is_assembly = true;
    for (advance(parser); looking_at(parser, TOKEN_WORD) || looking_at(parser, TOKEN_ALIGNSTACK);
         advance(parser))
        callee->has_side_effects |= SPELLS(parser, "sideeffect");
    callee->text = parse_string(parser);
    expect(parser, ',');
    callee->constraints = parse_string(parser);
}

/* Returns the global that it names, if it names one. An intrinsic needs no declaration. */
static const Global *parse_callee(Parser *parser, Callee *callee, uint32_t space)
{
    if (looking_at(parser, TOKEN_ASM)) {
        parse_assembly(parser, callee);
        return NULL;
    }
    const Global *global = NULL;
    if (looking_at(parser, TOKEN_GLOBAL)) {
        global = find_global(parser);
        if (!global && name_is_reserved(parser->token.text)) {
            callee->undeclared.name = token_key(parser, parser->reader.scratch);
            callee->undeclared.builtin =
                builtin_find(parser->unit->unit.options->spec, callee->undeclared.name);
            global = &callee->undeclared;
        }
    }
    if (!global) {
        callee->value = parse_value(parser, type_pointer(space));
        return NULL;
    }
    if (global->symbol != NO_SYMBOL)
        callee->value =
            constant_address(parser->reader.function, type_pointer(space), global->symbol, 0);
    advance(parser);
    return global;
}

static inline void add_argument(Parser *parser, Parameter parameter, Value value)
{
    PUSH(parser->reader.scratch, parser->parameters, parameter);
    PUSH(parser->reader.scratch, parser->stack, value);
}

static void parse_metadata_argument(Parser *parser, Call *call)
{
    Value stand_in = make_metadata_argument(&parser->reader, call);
    if (looking_at(parser, '!') && peek(parser) == TOKEN_STRING && !call->text.length) {
        advance(parser);
        call->text = parse_string(parser);
    }
    while (!looking_at(parser, ',') && !looking_at(parser, ')'))
        skip(parser);
    if (stand_in != NO_VALUE)
        add_argument(parser, (Parameter){.type = TYPE_I32}, stand_in);
}

static ALWAYS_INLINE void take_argument(Cursor *cursor, Call *call)
{
    Parser *parser = cursor->parser;
    Word word = next_word(cursor);
    if (word.keyword->kind == TOKEN_ELLIPSIS)
        FAIL_AT(parser, cursor->at, "PTX cannot pass variable arguments on");
    if (word.keyword->kind == TOKEN_TYPE && word.keyword->value == TYPE_METADATA) {
        seek(parser, word.end);
        parse_metadata_argument(parser, call);
        *cursor = cursor_start(parser);
        return;
    }
    parser->pointee = TYPE_VOID;
    Parameter parameter = {.type = take_type(cursor, word, true)};
    (void)TAKE_WORD(cursor, "noundef");
    if (*cursor->at != '%' && !is_digit(*cursor->at)) {
        parse_parameter_attributes(hand_over(cursor), &parameter, &call->attributes);
        *cursor = cursor_start(parser);
    }
    add_argument(parser, parameter, take_value(cursor, parameter.type, false));
}

static void parse_arguments(Parser *parser, Call *call)
{
    parser->parameters.count = 0;
    if (call->global && call->global->builtin.kind == BUILTIN_IGNORED && looking_at(parser, '(')) {
        skip(parser);
        return;
    }
    Cursor cursor = cursor_start(parser);
    take_mark(&cursor, '(');
    for (bool has_more = *cursor.at != ')'; has_more; has_more = take_operand_comma(&cursor))
        take_argument(&cursor, call);
    take_mark(&cursor, ')');
    hand_over(&cursor);
}

/* A call names either its result's type or the function's. */
static FunctionType parse_call_type(Parser *parser, bool *is_whole)
{
    const char *at = parser->token.start;
    FunctionType type = {.result = parse_any_type(parser)};
    *is_whole = type.result == TYPE_FUNCTION;
    if (*is_whole)
        type = parser->function_type;
    if (type.result != TYPE_VOID)
        check_value_type(parser, type.result, at);
    return type;
}

Value parse_call(Parser *parser)
{
    Reader *reader = &parser->reader;
    Call call = {0};
    for (; looking_at(parser, TOKEN_FLAG); advance(parser))
        call.flags |= (uint16_t)parser->token.value;
    Signature *signature = &call.signature;
    Range range = parse_parameter_attributes(parser, &signature->result, &call.attributes);
    uint32_t space = looking_at(parser, TOKEN_ADDRSPACE) ? parse_address_space(parser) : 0;
    bool is_whole;
    FunctionType type = parse_call_type(parser, &is_whole);
    Callee callee = {0};
    call.global = parse_callee(parser, &callee, space);
    parse_arguments(parser, &call);
    parse_function_attributes(parser, &call.attributes);
    if (looking_at(parser, '['))
        skip(parser); /* operand bundles */

    signature->result.type = type.result;
    signature->parameters = parser->parameters.items;
    signature->count = parser->parameters.count;
    signature->fixed_count = is_whole ? type.count : signature->count;
    signature->is_variadic = type.is_variadic;
    parser->stack.count -= signature->count;
    call.arguments = parser->stack.items + parser->stack.count;
    if (callee.is_assembly)
        return make_assembly_call(reader, &call, callee.text, callee.constraints,
                                  callee.has_side_effects);
    if (callee.value == NO_VALUE) {
        Value result = make_intrinsic_call(reader, &call);
        if (range.low != range.high)
            mark_range(reader, result, range.low, range.high);
        return result;
    }
    if (signature->count < signature->fixed_count ||
        (signature->count > signature->fixed_count && !type.is_variadic))
        READER_FAIL(reader, "the call has %u arguments, but its type has %u", signature->count,
                    signature->fixed_count);
    return make_call(reader, &call, callee.value);
}
