/* The instructions that are too rare to be worth a cursor. */
#include "read/text/cursor.h"

static Order parse_order(Parser *parser)
{
    Order order = parser->token.value;
    expect_keyword(parser, TOKEN_ORDER, "an ordering, such as monotonic or seq_cst");
    return order;
}

Access parse_atomicity(Parser *parser, Access access)
{
    if (accept(parser, TOKEN_SYNCSCOPE)) {
        expect(parser, '(');
        access.scope = scope_named(&parser->reader, parse_string(parser)) & 7;
        expect(parser, ')');
    }
    access.order = parse_order(parser) & 7;
    return access;
}

static Opcode parse_update_name(Parser *parser)
{
    for (Opcode opcode = OP_ATOMIC_XCHG; opcode_is_atomic_update(opcode); opcode++)
        if (string_equal(token_spelling(parser),
                         string_from(opcode_name(opcode) + strlen("atomic.")))) {
            advance(parser);
            return opcode;
        }
    fail_expecting(parser, "an operation of atomicrmw");
}

static Value parse_atomic(Parser *parser, bool compares)
{
    if (compares)
        accept(parser, TOKEN_LINKAGE); /* weak */
    Instruction access = {.opcode = OP_CMPXCHG};
    if (accept(parser, TOKEN_VOLATILE))
        access.access.manner = MANNER_VOLATILE;
    if (!compares)
        access.opcode = (uint8_t)parse_update_name(parser);
    EACH(index, 2U + compares) {
        if (index > 0)
            expect(parser, ',');
        access.operands[index] = parse_typed_value(parser);
    }
    access.access = parse_atomicity(parser, access.access);
    if (!compares)
        return make_access(&parser->reader, access, take_alignment(parser, parser->token.start));
    Order failure = parse_order(parser);
    return make_compare_exchange(&parser->reader, access, failure,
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

static Value parse_va_arg(Parser *parser)
{
    Value list = parse_typed_value(parser);
    expect(parser, ',');
    return make_unary(&parser->reader, OP_VA_ARG, 0, parse_value_type(parser), list);
}

static void expect_label(Parser *parser)
{
    if (!looking_at(parser, TOKEN_TYPE) || parser->token.value != TYPE_LABEL)
        fail_expecting(parser, "'label'");
    advance(parser);
}

static BlockId parse_block_name(Parser *parser)
{
    BlockId block = take_block(parser, parser->token.start);
    resume(parser);
    return block;
}

static void parse_edge(Parser *parser, Value match)
{
    expect_label(parser);
    reader_add_edge(&parser->reader, parse_block_name(parser), match);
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

static void parse_indirect_branch(Parser *parser)
{
    Reader *reader = &parser->reader;
    Value address = parse_typed_value(parser);
    ARRAY(Destination) destinations = {0};
    expect(parser, ',');
    expect(parser, '[');
    while (!accept(parser, ']')) {
        if (destinations.count)
            expect(parser, ',');
        expect_label(parser);
        uint32_t place = find_block_place(parser, reader->function->symbol);
        BlockId block = parse_block_name(parser);
        PUSH(reader->scratch, destinations, (Destination){block, place});
    }
    make_indirect_branch(reader, address, destinations.items, destinations.count);
}

static Value parse_call_branch(Parser *parser)
{
    Value result = take_call(parser, parser->token.start);
    resume(parser);
    expect_keyword(parser, TOKEN_TO, "'to'");
    parse_edge(parser, NO_VALUE);
    expect(parser, '[');
    if (!accept(parser, ']'))
        READER_FAIL(&parser->reader, INDIRECT_TARGETS_MESSAGE);
    reader_end_block(&parser->reader, OP_JUMP, NO_VALUE);
    return result;
}

static void parse_return(Parser *parser)
{
    const char *at = parser->token.start;
    Type type = parse_type(parser);
    if (type != TYPE_VOID)
        check_value_type(parser, type, at);
    reader_end_block(&parser->reader, OP_RETURN, type ? parse_value(parser, type) : NO_VALUE);
}

/* Nothing on a GPU throws, so an invoke always returns and no landing pad is reached. */
static Value parse_invoke(Parser *parser)
{
    Value result = take_call(parser, parser->token.start);
    resume(parser);
    expect_keyword(parser, TOKEN_TO, "'to'");
    parse_edge(parser, NO_VALUE);
    if (!ACCEPT_WORD(parser, "unwind"))
        fail_expecting(parser, "'unwind'");
    expect_label(parser);
    parse_block_name(parser);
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
            return constant_undef(parser->reader.function, type);
    }
}

Value parse_rare_instruction(Parser *parser)
{
    TokenKind kind = parser->token.kind;
    bool starts_statement = token_position(parser) == parser->reader.location;
    if (starts_statement && (kind == TOKEN_LABEL || looking_at(parser, '}')))
        FAIL(parser, "the block before this does not end in a terminator, such as br or ret");
    if (kind == TOKEN_UNSUPPORTED)
        FAIL(parser, "PTX has no form for '%.*s'", SHOW(parser->token.text));
    if (kind < TOKEN_BINARY || kind > TOKEN_UNREACHABLE)
        fail_expecting(parser, "an instruction");
    advance(parser);
    switch (kind) {
    case TOKEN_FREEZE: return parse_freeze(parser);
    case TOKEN_CMPXCHG: return parse_atomic(parser, true);
    case TOKEN_ATOMICRMW: return parse_atomic(parser, false);
    case TOKEN_FENCE: return parse_fence(parser);
    case TOKEN_VA_ARG: return parse_va_arg(parser);
    case TOKEN_INVOKE: return parse_invoke(parser);
    case TOKEN_CALLBR: return parse_call_branch(parser);
    case TOKEN_LANDINGPAD: return parse_landing_pad(parser);
    case TOKEN_SWITCH: parse_switch(parser); break;
    case TOKEN_INDIRECTBR: parse_indirect_branch(parser); break;
    case TOKEN_RET: parse_return(parser); break;
    default:
        if (kind == TOKEN_RESUME)
            parse_typed_value(parser);
        reader_end_block(&parser->reader, OP_UNREACHABLE, NO_VALUE);
    }
    return NO_VALUE;
}
