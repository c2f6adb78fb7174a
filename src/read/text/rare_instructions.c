/* The instructions that are too rare to be worth a cursor. */
#include "read/text/cursor.h"

static Order parse_order(Parser *parser)
{
    Order order = parser->token.value;
    expect_keyword(parser, TOKEN_ORDER, "an ordering, such as monotonic or seq_cst");
    return order;
}

/* Adds a scope and an order. */
static Access parse_atomicity(Parser *parser, Access access)
{
    if (accept(parser, TOKEN_SYNCSCOPE)) {
        expect(parser, '(');
        access.scope = scope_named(&parser->reader, parse_string(parser)) & 7;
        expect(parser, ')');
    }
    access.order = parse_order(parser) & 7;
    return access;
}

static Opcode parse_atomicrmw_operation(Parser *parser)
{
    EACH(opcode, OPCODE_COUNT)
        if (opcode_is_atomic_update(opcode) &&
            string_equal(token_spelling(parser),
                         string_from(opcode_name(opcode) + strlen("atomic.")))) {
            advance(parser);
            return opcode;
        }
    fail_expecting(parser, "an operation of atomicrmw");
}

static Access parse_volatility(Parser *parser)
{
    return (Access){.manner = accept(parser, TOKEN_VOLATILE) ? MANNER_VOLATILE : MANNER_PLAIN};
}

static Value parse_next_operand(Parser *parser)
{
    expect(parser, ',');
    return parse_typed_value(parser);
}

/* What follows the operands. */
static Value finish_atomic(Parser *parser, Instruction access, bool is_elementwise)
{
    access.access = parse_atomicity(parser, access.access);
    uint64_t align = take_alignment(parser, parser->token.start);
    return (is_elementwise ? make_elementwise_access : make_access)(&parser->reader, access, align);
}

OUT_OF_LINE Value parse_atomic_load_or_store(Parser *parser, Opcode opcode)
{
    Instruction access = {.opcode = (uint8_t)opcode, .access = parse_volatility(parser)};
    bool is_elementwise = ACCEPT_WORD(parser, "elementwise");
    if (opcode == OP_LOAD)
        access.type = parse_value_type(parser);
    else
        access.b = parse_typed_value(parser);
    access.a = parse_next_operand(parser);
    return finish_atomic(parser, access, is_elementwise);
}

static Value parse_atomicrmw(Parser *parser)
{
    Instruction update = {.access = parse_volatility(parser)};
    bool is_elementwise = ACCEPT_WORD(parser, "elementwise");
    update.opcode = (uint8_t)parse_atomicrmw_operation(parser);
    update.a = parse_typed_value(parser);
    update.b = parse_next_operand(parser);
    return finish_atomic(parser, update, is_elementwise);
}

static Value parse_cmpxchg(Parser *parser)
{
    accept(parser, TOKEN_LINKAGE); /* weak */
    Instruction exchange = {.opcode = OP_CMPXCHG, .access = parse_volatility(parser)};
    exchange.a = parse_typed_value(parser);
    exchange.b = parse_next_operand(parser);
    exchange.c = parse_next_operand(parser);
    exchange.access = parse_atomicity(parser, exchange.access);
    Order failure = parse_order(parser);
    return make_cmpxchg(&parser->reader, exchange, failure,
                        take_alignment(parser, parser->token.start));
}

static Value parse_fence(Parser *parser)
{
    Instruction fence = {.opcode = OP_FENCE, .access = parse_atomicity(parser, (Access){0})};
    return make_access(&parser->reader, fence, 0);
}

static Value parse_freeze(Parser *parser)
{
    Value value = parse_typed_value(parser);
    return make_unary(&parser->reader, OP_FREEZE, 0, reader_type(&parser->reader, value), value);
}

static Value parse_bit_extract(Parser *parser)
{
    Type type = parse_value_type(parser);
    Value whole = parse_next_operand(parser);
    return make_bit_extract(&parser->reader, type, whole, parse_next_operand(parser));
}

static Value parse_bit_insert(Parser *parser)
{
    Value whole = parse_typed_value(parser);
    Value field = parse_next_operand(parser);
    return make_bit_insert(&parser->reader, whole, field, parse_next_operand(parser));
}

static Value parse_va_arg(Parser *parser)
{
    Value list = parse_typed_value(parser);
    expect(parser, ',');
    return make_unary(&parser->reader, OP_VA_ARG, 0, parse_value_type(parser), list);
}

static BlockId parse_destination(Parser *parser)
{
    Cursor cursor = cursor_start(parser);
    BlockId block = take_destination(&cursor);
    to_tokens(&cursor);
    return block;
}

static void parse_edge(Parser *parser, Value match)
{
    reader_add_edge(&parser->reader, parse_destination(parser), match);
}

static void parse_switch(Parser *parser)
{
    Value selector = parse_typed_value(parser);
    expect(parser, ',');
    parse_edge(parser, NO_VALUE);
    expect(parser, '[');
    while (!accept(parser, ']')) {
        Value match = parse_typed_constant(parser);
        expect(parser, ',');
        parse_edge(parser, match);
    }
    reader_end_block(&parser->reader, OP_SWITCH, selector);
}

static void parse_indirectbr(Parser *parser)
{
    Reader *reader = &parser->reader;
    Value address = parse_typed_value(parser);
    ARRAY(Destination) destinations = {0};
    expect(parser, ',');
    expect(parser, '[');
    while (!accept(parser, ']')) {
        if (destinations.count)
            expect(parser, ',');
        const char *name = parser->cursor;
        BlockId block = parse_destination(parser);
        const char *rest = parser->token.start;
        seek(parser, name);
        uint32_t place = find_block_place(parser, reader->function->symbol);
        seek(parser, rest);
        PUSH(reader->scratch, destinations, (Destination){block, place});
    }
    make_indirectbr(reader, address, destinations.items, destinations.count);
}

/* What invoke and callbr start with: a call, and the block that it returns to. */
static Value parse_call_and_edge(Parser *parser)
{
    Value result = take_call(parser, parser->token.start);
    relex(parser);
    expect_keyword(parser, TOKEN_TO, "'to'");
    parse_edge(parser, NO_VALUE);
    return result;
}

static Value parse_callbr(Parser *parser)
{
    Value result = parse_call_and_edge(parser);
    expect(parser, '[');
    if (!accept(parser, ']'))
        READER_FAIL(&parser->reader, INDIRECT_TARGETS_MESSAGE);
    reader_end_block(&parser->reader, OP_JUMP, NO_VALUE);
    return result;
}

static Value parse_invoke(Parser *parser)
{
    Value result = parse_call_and_edge(parser);
    if (!ACCEPT_WORD(parser, "unwind"))
        fail_expecting(parser, "'unwind'");
    parse_destination(parser);
    reader_end_block(&parser->reader, OP_JUMP, NO_VALUE);
    return result;
}

static Value parse_landing_pad(Parser *parser)
{
    Type type = parse_value_type(parser);
    for (;;) {
        if (ACCEPT_WORD(parser, "catch") || ACCEPT_WORD(parser, "filter"))
            parse_typed_constant(parser);
        else if (!ACCEPT_WORD(parser, "cleanup"))
            return make_landing_pad(&parser->reader, type);
    }
}

OUT_OF_LINE Value parse_rare_instruction(Parser *parser)
{
    TokenKind kind = parser->token.kind;
    bool starts_statement = token_position(parser) == parser->reader.location;
    if (starts_statement && (kind == TOKEN_LABEL || looking_at(parser, '}')))
        FAIL(parser, "the block before this does not end in a terminator, such as br or ret");
    if (kind == TOKEN_UNSUPPORTED)
        FAIL(parser, "PTX has no form for '%.*s'", SHOW(parser->token.text));
    if (ACCEPT_WORD(parser, "bitextract"))
        return parse_bit_extract(parser);
    if (ACCEPT_WORD(parser, "bitinsert"))
        return parse_bit_insert(parser);
    if (!starts_instruction(kind))
        fail_expecting(parser, "an instruction");
    advance(parser);
    switch (kind) {
    case TOKEN_FREEZE: return parse_freeze(parser);
    case TOKEN_CMPXCHG: return parse_cmpxchg(parser);
    case TOKEN_ATOMICRMW: return parse_atomicrmw(parser);
    case TOKEN_FENCE: return parse_fence(parser);
    case TOKEN_VA_ARG: return parse_va_arg(parser);
    case TOKEN_INVOKE: return parse_invoke(parser);
    case TOKEN_CALLBR: return parse_callbr(parser);
    case TOKEN_LANDINGPAD: return parse_landing_pad(parser);
    case TOKEN_SWITCH: parse_switch(parser); break;
    case TOKEN_INDIRECTBR: parse_indirectbr(parser); break;
    default:
        if (kind == TOKEN_RESUME)
            parse_typed_value(parser);
        reader_end_block(&parser->reader, OP_UNREACHABLE, NO_VALUE);
    }
    return NO_VALUE;
}
