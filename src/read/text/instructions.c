/* Instructions other than calls. */
#include "read/text/parser.h"

uint16_t parse_flags(Parser *parser)
{
    uint32_t flags = 0;
    for (; looking_at(parser, TOKEN_FLAG); advance(parser))
        flags |= parser->token.value;
    return (uint16_t)flags;
}

static uint32_t parse_predicate(Parser *parser, Opcode compare)
{
    uint32_t value = parser->token.value, predicate = 0;
    if (looking_at(parser, TOKEN_PREDICATE))
        predicate = compare == OP_ICMP ? value & 0xFF : value >> 8;
    if (compare == OP_FCMP && looking_at(parser, TOKEN_BOOLEAN))
        predicate = value ? PREDICATE_ORDERED | IF_UNORDERED : 0;
    else if (predicate == 0)
        fail_expecting(parser, compare == OP_ICMP ? "a predicate of icmp" : "a predicate of fcmp");
    advance(parser);
    return predicate;
}

/* An operation as it is written. Its operands, and then any numbers, are on the parser's stack. */
typedef struct {
    TokenKind kind;
    Opcode opcode;
    uint16_t flags;
    uint32_t predicate;
    Type type; /* that it names: of a cast's result, or of what a getelementptr steps over */
    bool is_constant;
} Operation;

static inline void push(Parser *parser, uint32_t item)
{
    PUSH(parser->reader.scratch, parser->stack, item);
}

static inline void push_operand(Parser *parser, const Operation *operation)
{
    push(parser, operation->is_constant ? parse_typed_constant(parser) : parse_typed_value(parser));
}

static void push_operands(Parser *parser, const Operation *operation, uint32_t count)
{
    EACH(index, count) {
        if (index > 0)
            expect(parser, ',');
        push_operand(parser, operation);
    }
}

static void push_path(Parser *parser)
{
    expect(parser, ',');
    do
        push(parser, (uint32_t)min_u64(parse_unsigned(parser), UINT32_MAX));
    while (accept_operand_comma(parser));
}

static void parse_operands(Parser *parser, Operation *operation)
{
    switch (operation->kind) {
    case TOKEN_CAST:
        push_operand(parser, operation);
        expect_keyword(parser, TOKEN_TO, "'to'");
        operation->type = parse_value_type(parser);
        return;
    case TOKEN_GETELEMENTPTR:
        operation->type = parse_type(parser);
        expect(parser, ',');
        do {
            if (looking_at(parser, TOKEN_WORD) && SPELLS(parser, "inrange"))
                advance(parser);
            push_operand(parser, operation);
        } while (accept_operand_comma(parser));
        return;
    case TOKEN_EXTRACTVALUE:
    case TOKEN_INSERTVALUE:
        push_operands(parser, operation, operation->kind == TOKEN_INSERTVALUE ? 2 : 1);
        push_path(parser);
        return;
    case TOKEN_FNEG: push_operand(parser, operation); return;
    case TOKEN_BINARY:
    case TOKEN_COMPARE:
        if (operation->is_constant) {
            push_operands(parser, operation, 2);
            return;
        }
        Type type = parse_value_type(parser);
        push(parser, parse_value(parser, type));
        expect(parser, ',');
        push(parser, parse_value(parser, type));
        return;
    case TOKEN_EXTRACTELEMENT: push_operands(parser, operation, 2); return;
    default: push_operands(parser, operation, 3); return;
    }
}

static Value make_operation(Reader *reader, const Operation *operation, const Value *items,
                            uint32_t count)
{
    uint16_t flags = operation->flags;
    switch (operation->kind) {
    case TOKEN_BINARY:
        return make_binary(reader, operation->opcode, flags, reader_type(reader, items[0]),
                           items[0], items[1]);
    case TOKEN_CAST: return make_cast(reader, operation->opcode, flags, operation->type, items[0]);
    case TOKEN_COMPARE:
        return make_compare(reader, operation->opcode, flags, operation->predicate, items[0],
                            items[1]);
    case TOKEN_FNEG:
        return make_unary(reader, OP_FNEG, flags, reader_type(reader, items[0]), items[0]);
    case TOKEN_SELECT: return make_select(reader, flags, items[0], items[1], items[2]);
    case TOKEN_GETELEMENTPTR:
        return make_element_address(reader, flags, operation->type, items[0], items + 1, count - 1);
    case TOKEN_EXTRACTELEMENT: return make_extract_element(reader, items[0], items[1]);
    case TOKEN_INSERTELEMENT: return make_insert_element(reader, items[0], items[1], items[2]);
    case TOKEN_SHUFFLEVECTOR: return make_shuffle(reader, items[0], items[1], items[2]);
    case TOKEN_EXTRACTVALUE: return make_extract_value(reader, items[0], items + 1, count - 1);
    default: return make_insert_value(reader, items[0], items[1], items + 2, count - 2);
    }
}

static void parse_constant_operands(Parser *parser, Operation *operation)
{
    if (ACCEPT_WORD(parser, "inrange"))
        skip(parser);
    enter_nesting(parser);
    expect(parser, '(');
    parse_operands(parser, operation);
    expect(parser, ')');
    leave_nesting(parser);
}

Value parse_operation(Parser *parser, bool is_constant)
{
    Reader *reader = &parser->reader;
    Operation operation = {
        .kind = parser->token.kind, .opcode = parser->token.value, .is_constant = is_constant};
    uint32_t base = parser->stack.count;
    advance(parser);
    operation.flags = parse_flags(parser);
    if (operation.kind == TOKEN_COMPARE)
        operation.predicate = parse_predicate(parser, operation.opcode);
    if (is_constant)
        parse_constant_operands(parser, &operation);
    else
        parse_operands(parser, &operation);
    reader->makes_constants = is_constant;
    Value value =
        make_operation(reader, &operation, parser->stack.items + base, parser->stack.count - base);
    reader->makes_constants = false;
    parser->stack.count = base;
    return value;
}

static Value parse_phi(Parser *parser)
{
    parse_flags(parser);
    Type type = parse_value_type(parser);
    Value phi = reader_make_phi(&parser->reader, type);
    if (!looking_at(parser, '['))
        return phi;
    do {
        expect(parser, '[');
        Value value = parse_phi_value(parser, type);
        expect(parser, ',');
        reader_add_phi_input(&parser->reader, phi, value, parse_block_name(parser));
        expect(parser, ']');
    } while (accept_operand_comma(parser));
    return phi;
}

static Value parse_alloca(Parser *parser)
{
    while (looking_at(parser, TOKEN_WORD))
        advance(parser);
    Type type = parse_type(parser);
    Value count = NO_VALUE;
    uint64_t align = 0;
    uint32_t space = 0;
    while (accept_operand_comma(parser)) {
        if (looking_at(parser, TOKEN_ALIGN))
            align = parse_alignment(parser);
        else if (looking_at(parser, TOKEN_ADDRSPACE))
            space = parse_address_space(parser);
        else
            count = parse_typed_value(parser);
    }
    return make_alloca(&parser->reader, type, count, align, space);
}

static Order parse_order(Parser *parser)
{
    Order order = parser->token.value;
    expect_keyword(parser, TOKEN_ORDER, "an ordering, such as monotonic or seq_cst");
    return order;
}

static void parse_atomicity(Parser *parser, Access *access)
{
    if (accept(parser, TOKEN_SYNCSCOPE)) {
        expect(parser, '(');
        access->scope = scope_named(&parser->reader, parse_string(parser)) & 7;
        expect(parser, ')');
    }
    access->order = parse_order(parser) & 7;
}

static uint64_t parse_optional_alignment(Parser *parser)
{
    if (looking_at(parser, ',') && ABSORB(parser, " align "))
        return parse_alignment(parser);
    if (!accept_operand_comma(parser))
        return 0;
    if (!looking_at(parser, TOKEN_ALIGN))
        fail_expecting(parser, "'align' or metadata");
    return parse_alignment(parser);
}

static Instruction start_access(Parser *parser, Opcode opcode)
{
    Instruction access = {.opcode = (uint8_t)opcode};
    if (accept(parser, TOKEN_VOLATILE))
        access.access.manner = MANNER_VOLATILE;
    return access;
}

static Value parse_load_or_store(Parser *parser, Opcode opcode)
{
    bool is_atomic = accept(parser, TOKEN_ATOMIC);
    Instruction access = start_access(parser, opcode);
    if (opcode == OP_LOAD)
        access.type = parse_value_type(parser);
    else
        access.b = parse_typed_value(parser);
    expect(parser, ',');
    access.a = parse_typed_value(parser);
    if (is_atomic)
        parse_atomicity(parser, &access.access);
    return make_access(&parser->reader, access, parse_optional_alignment(parser));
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
    Instruction access = start_access(parser, OP_CMPXCHG);
    if (!compares)
        access.opcode = (uint8_t)parse_update_name(parser);
    EACH(index, 2U + compares) {
        if (index > 0)
            expect(parser, ',');
        access.operands[index] = parse_typed_value(parser);
    }
    parse_atomicity(parser, &access.access);
    if (!compares)
        return make_access(&parser->reader, access, parse_optional_alignment(parser));
    Order failure = parse_order(parser);
    return make_compare_exchange(&parser->reader, access, failure,
                                 parse_optional_alignment(parser));
}

static Value parse_fence(Parser *parser)
{
    Instruction fence = {.opcode = OP_FENCE};
    parse_atomicity(parser, &fence.access);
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

static bool at_label(const Parser *parser)
{
    return looking_at(parser, TOKEN_TYPE) && parser->token.value == TYPE_LABEL;
}

static BlockId parse_label(Parser *parser)
{
    if (!at_label(parser))
        fail_expecting(parser, "'label'");
    advance(parser);
    return parse_block_name(parser);
}

static void parse_edge(Parser *parser, Value match)
{
    reader_add_edge(&parser->reader, parse_label(parser), match);
}

static void parse_branch(Parser *parser)
{
    Value condition = NO_VALUE;
    if (!at_label(parser)) {
        condition = parse_typed_value(parser);
        expect(parser, ',');
        parse_edge(parser, NO_VALUE);
        expect(parser, ',');
    }
    parse_edge(parser, NO_VALUE);
    reader_end_block(&parser->reader, condition ? OP_BRANCH : OP_JUMP, condition);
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
        if (!at_label(parser))
            fail_expecting(parser, "'label'");
        advance(parser);
        uint32_t place = find_block_place(parser, reader->function->symbol);
        BlockId block = parse_block_name(parser);
        PUSH(reader->scratch, destinations, (Destination){block, place});
    }
    make_indirect_branch(reader, address, destinations.items, destinations.count);
}

static Value parse_call_branch(Parser *parser)
{
    Value result = parse_call(parser);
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
    Value result = parse_call(parser);
    expect_keyword(parser, TOKEN_TO, "'to'");
    parse_edge(parser, NO_VALUE);
    if (!ACCEPT_WORD(parser, "unwind"))
        fail_expecting(parser, "'unwind'");
    parse_label(parser);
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

Value parse_instruction(Parser *parser)
{
    TokenKind kind = parser->token.kind;
    if (kind >= TOKEN_BINARY && kind <= TOKEN_INSERTVALUE)
        return parse_operation(parser, false);
    if (kind == TOKEN_UNSUPPORTED)
        FAIL(parser, "PTX has no form for '%.*s'", SHOW(parser->token.text));
    if (kind < TOKEN_BINARY || kind > TOKEN_UNREACHABLE)
        fail_expecting(parser, "an instruction");
    advance(parser);
    switch (kind) {
    case TOKEN_LOAD: return parse_load_or_store(parser, OP_LOAD);
    case TOKEN_STORE: return parse_load_or_store(parser, OP_STORE);
    case TOKEN_TAIL: expect_keyword(parser, TOKEN_CALL, "'call'"); return parse_call(parser);
    case TOKEN_CALL: return parse_call(parser);
    case TOKEN_PHI: return parse_phi(parser);
    case TOKEN_ALLOCA: return parse_alloca(parser);
    case TOKEN_FREEZE: return parse_freeze(parser);
    case TOKEN_CMPXCHG: return parse_atomic(parser, true);
    case TOKEN_ATOMICRMW: return parse_atomic(parser, false);
    case TOKEN_FENCE: return parse_fence(parser);
    case TOKEN_VA_ARG: return parse_va_arg(parser);
    case TOKEN_INVOKE: return parse_invoke(parser);
    case TOKEN_CALLBR: return parse_call_branch(parser);
    case TOKEN_LANDINGPAD: return parse_landing_pad(parser);
    case TOKEN_BR: parse_branch(parser); break;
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
