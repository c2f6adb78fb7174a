/* The common instructions but for calls, and the constant expressions that share their syntax. */
#include "read/gep.h"
#include "read/text/cursor.h"

/* What comes before an operation's operands. */
typedef struct {
    TokenKind kind;
    Opcode opcode;
    uint16_t flags;
    uint32_t predicate;
} Operation;

typedef struct {
    Value value;
    Type type;
} Operand;

/* These two consume `word` and what belongs to it, and return the word that follows. */

static ALWAYS_INLINE Word take_predicate(Cursor *cursor, Word word, Operation *compare)
{
    uint32_t value = word.keyword->value;
    bool is_of_floats = compare->opcode == OP_FCMP;
    if (word.keyword->kind == TOKEN_PREDICATE)
        compare->predicate = is_of_floats ? value >> 8 : value & 0xFF;
    if (is_of_floats && word.keyword->kind == TOKEN_BOOLEAN)
        compare->predicate = value ? PREDICATE_ORDERED | IF_UNORDERED : 0;
    else if (compare->predicate == 0)
        fail_expecting(to_tokens(cursor),
                       is_of_floats ? "a predicate of fcmp" : "a predicate of icmp");
    return word_after(cursor, word);
}

static ALWAYS_INLINE Word take_operation(Cursor *cursor, Word word, Operation *operation)
{
    *operation = (Operation){.kind = word.keyword->kind, .opcode = word.keyword->value};
    word = take_flags(cursor, word_after(cursor, word), &operation->flags);
    return operation->kind == TOKEN_COMPARE ? take_predicate(cursor, word, operation) : word;
}

static Operand take_operand_at(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    Type type = take_type(&cursor, next_word(&cursor), parse_value_type);
    if (parser->reader.makes_constants)
        return (Operand){take_other_value(parser, cursor.at, type, false), type};
    Value value = take_value(&cursor, type, false);
    cursor_finish(&cursor);
    return (Operand){value, type};
}

/* A type and a value. */
static ALWAYS_INLINE Operand take_operand(Cursor *cursor)
{
    Operand operand = take_operand_at(cursor->parser, cursor->at);
    *cursor = cursor_start(cursor->parser);
    return operand;
}

/* The same after a comma. */
static ALWAYS_INLINE Operand take_next_operand(Cursor *cursor)
{
    TAKE_MARK(cursor, ", ");
    return take_operand(cursor);
}

/* The same, where it is likely to be a generic pointer. */
static ALWAYS_INLINE Operand take_address(Cursor *cursor)
{
    if (!STARTS_WITH(cursor->at, ", ptr %") || cursor->parser->reader.makes_constants)
        return take_next_operand(cursor);
    cursor->at += strlen(", ptr ");
    return (Operand){take_value(cursor, type_pointer(0), false), type_pointer(0)};
}

/* An index that is a plain number needs no constant. */
static ALWAYS_INLINE void take_index(Cursor *cursor, GepWalk *walk)
{
    Parser *parser = cursor->parser;
    if (parser->reader.makes_constants && SPELLS(to_tokens(cursor), "inrange"))
        cursor->at = parser->cursor;
    Type type = take_type(cursor, next_word(cursor), parse_value_type);
    uint64_t number;
    if (*cursor->at != '%' && type_is_narrow_integer(type) && take_integer(cursor, &number))
        gep_index_by_number(walk, (uint64_t)sign_extend(number, type_bits(type)));
    else if (parser->reader.makes_constants)
        gep_index_by_value(walk, from_tokens(cursor, parse_constant(to_tokens(cursor), type)),
                           type);
    else
        gep_index_by_value(walk, take_value(cursor, type, false), type);
}

static Value take_gep(Parser *parser, const char *at, Word word, uint16_t flags)
{
    Cursor cursor = {parser, at};
    Type type = take_type(&cursor, word, parse_type);
    Operand base = take_address(&cursor);
    GepWalk walk;
    gep_start(&walk, &parser->reader, flags, type, base.value, base.type);
    while (take_operand_comma(&cursor))
        take_index(&cursor, &walk);
    cursor_finish(&cursor);
    return gep_finish(&walk);
}

static Value take_member_access(Parser *parser, const char *at, Value whole, bool inserts)
{
    Cursor cursor = {parser, at};
    Value member = inserts ? take_next_operand(&cursor).value : NO_VALUE;
    uint32_t base = parser->stack.count;
    TAKE_MARK(&cursor, ", ");
    do {
        uint32_t index = (uint32_t)min_u64(take_unsigned(&cursor), UINT32_MAX);
        PUSH(parser->reader.scratch, parser->stack, index);
    } while (take_operand_comma(&cursor));
    cursor_finish(&cursor);
    Values path = {parser->stack.items + base, parser->stack.count - base};
    parser->stack.count = base;
    return inserts ? make_insert_value(&parser->reader, whole, member, path.items, path.count)
                   : make_extract_value(&parser->reader, whole, path.items, path.count);
}

static Value take_cast(Parser *parser, const char *at, Operation operation, Value value)
{
    Cursor cursor = {parser, at};
    TAKE_WORD(&cursor, " to ");
    Word word = next_word(&cursor);
    Type type = word.keyword->value;
    if (word.keyword->is_scalar && STARTS_WITH(word.end, "\n  %"))
        cursor.at = word.end;
    else
        type = take_type(&cursor, word, parse_value_type);
    cursor_finish(&cursor);
    return make_cast(&parser->reader, operation.opcode, operation.flags, type, value);
}

/* The rest of an operation whose operands each have a type, after the first of them. */
static Value take_other_operands(Parser *parser, const char *at, Operation operation, Operand a)
{
    Reader *reader = &parser->reader;
    Cursor cursor = {parser, at};
    cursor_finish(&cursor);
    switch (operation.kind) {
    case TOKEN_CAST: return take_cast(parser, at, operation, a.value);
    case TOKEN_FNEG: return make_unary(reader, OP_FNEG, operation.flags, a.type, a.value);
    case TOKEN_EXTRACTVALUE:
    case TOKEN_INSERTVALUE:
        return take_member_access(parser, at, a.value, operation.kind == TOKEN_INSERTVALUE);
    default: break;
    }
    Value b = take_next_operand(&cursor).value;
    if (operation.kind == TOKEN_BINARY)
        return make_binary(reader, operation.opcode, operation.flags, a.type, a.value, b);
    if (operation.kind == TOKEN_COMPARE)
        return make_compare(reader, operation.opcode, operation.flags, operation.predicate, a.value,
                            b);
    if (operation.kind == TOKEN_EXTRACTELEMENT)
        return make_extract_element(reader, a.value, b);
    Value c = take_next_operand(&cursor).value;
    if (operation.kind == TOKEN_SELECT)
        return make_select(reader, operation.flags, a.value, b, c);
    return operation.kind == TOKEN_INSERTELEMENT ? make_insert_element(reader, a.value, b, c)
                                                 : make_shuffle(reader, a.value, b, c);
}

static ALWAYS_INLINE Value take_computation(Cursor *cursor, Word word)
{
    Parser *parser = cursor->parser;
    Reader *reader = &parser->reader;
    Operation operation;
    word = take_operation(cursor, word, &operation);
    if (operation.kind == TOKEN_GETELEMENTPTR)
        return take_gep(parser, cursor->at, word, operation.flags);
    Type type = take_type(cursor, word, parse_value_type);
    Value a = take_value(cursor, type, false);
    if (operation.kind == TOKEN_CAST)
        return take_cast(parser, cursor->at, operation, a);
    if (operation.kind != TOKEN_BINARY && operation.kind != TOKEN_COMPARE)
        return take_other_operands(parser, cursor->at, operation, (Operand){a, type});
    TAKE_MARK(cursor, ", ");
    Value b = take_value(cursor, type, false);
    cursor_finish(cursor);
    if (operation.kind == TOKEN_COMPARE)
        return make_compare(reader, operation.opcode, operation.flags, operation.predicate, a, b);
    return make_arithmetic(reader, operation.opcode, operation.flags, type, a, b);
}

Value parse_constant_expression(Parser *parser)
{
    Cursor cursor = cursor_start(parser);
    Operation operation;
    take_operation(&cursor, next_word(&cursor), &operation);
    to_tokens(&cursor);
    if (ACCEPT_WORD(parser, "inrange"))
        skip(parser);
    enter_nesting(parser);
    expect(parser, '(');
    bool was_constant = parser->reader.makes_constants;
    parser->reader.makes_constants = true;
    cursor = cursor_start(parser);
    Value value;
    if (operation.kind == TOKEN_GETELEMENTPTR) {
        value = take_gep(parser, cursor.at, next_word(&cursor), operation.flags);
    } else {
        Operand first = take_operand(&cursor);
        value = take_other_operands(parser, cursor.at, operation, first);
    }
    parser->reader.makes_constants = was_constant;
    relex(parser);
    expect(parser, ')');
    leave_nesting(parser);
    return value;
}

static Value take_phi(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    uint16_t flags = 0;
    Type type =
        take_type(&cursor, take_flags(&cursor, next_word(&cursor), &flags), parse_value_type);
    Value phi = reader_make_phi(&parser->reader, type);
    for (bool has_more = *cursor.at == '['; has_more; has_more = take_operand_comma(&cursor)) {
        TAKE_MARK(&cursor, "[ ");
        Value value = take_value(&cursor, type, true);
        TAKE_MARK(&cursor, ", ");
        reader_add_phi_input(&parser->reader, phi, value,
                             from_tokens(&cursor, take_block(parser, cursor.at)));
        TAKE_MARK(&cursor, " ]");
    }
    cursor_finish(&cursor);
    return phi;
}

/* Takes `, align N` in its usual form. Returns 0 for anything else. */
static ALWAYS_INLINE uint32_t take_usual_alignment(Cursor *cursor)
{
    if (!STARTS_WITH(cursor->at, ", align "))
        return 0;
    Digits digits = scan_digits(cursor->at + strlen(", align "));
    if (!digits.is_short || !is_power_of_two(digits.value) || !ends_word(*digits.end))
        return 0;
    cursor->at = digits.end;
    return digits.value;
}

uint64_t take_alignment(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    if (!take_operand_comma(&cursor)) {
        cursor_finish(&cursor);
        return 0;
    }
    if (!looking_at(to_tokens(&cursor), TOKEN_ALIGN))
        fail_expecting(parser, "'align' or metadata");
    return parse_alignment(parser);
}

static Value take_alloca(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    while (STARTS[(uint8_t)peek_char(&cursor)] == STARTS_WORD &&
           !next_word(&cursor).keyword->is_scalar && looking_at(to_tokens(&cursor), TOKEN_WORD))
        cursor.at = parser->cursor; /* inalloca */
    Type type = take_type(&cursor, next_word(&cursor), parse_type);
    Value count = NO_VALUE;
    uint64_t align = take_usual_alignment(&cursor);
    uint32_t space = 0;
    for (; take_operand_comma(&cursor); cursor = cursor_start(parser)) {
        if (looking_at(to_tokens(&cursor), TOKEN_ALIGN))
            align = parse_alignment(parser);
        else if (looking_at(parser, TOKEN_ADDRSPACE))
            space = parse_address_space(parser);
        else
            count = parse_typed_value(parser);
    }
    cursor_finish(&cursor);
    return make_alloca(&parser->reader, type, count, align, space);
}

static ALWAYS_INLINE Value take_load_or_store(Parser *parser, const char *at, Opcode opcode)
{
    Cursor cursor = {parser, at};
    Access access = {0};
    Word word = next_word(&cursor);
    if (word.keyword->kind == TOKEN_ATOMIC) {
        seek(parser, word.end);
        return parse_atomic_load_or_store(parser, opcode);
    }
    if (word.keyword->kind == TOKEN_VOLATILE) {
        access.manner = MANNER_VOLATILE;
        word = word_after(&cursor, word);
    }
    Type type = take_type(&cursor, word, parse_value_type);
    Value value = opcode == OP_STORE ? take_value(&cursor, type, false) : NO_VALUE;
    Operand address = take_address(&cursor);
    uint64_t align = take_usual_alignment(&cursor);
    if (USUALLY(align))
        cursor_finish(&cursor);
    else
        align = take_alignment(parser, cursor.at);
    Instruction made = {.opcode = (uint8_t)opcode,
                        .access = access,
                        .type = opcode == OP_LOAD ? type : TYPE_VOID,
                        .a = address.value,
                        .b = value};
    if (align == 0 || !type_is_sized(type))
        return make_access(&parser->reader, made, align);
    made.detail = align_detail(align);
    return reader_make_checked(&parser->reader, made, type_is_scalar_pointer(address.type));
}

static void take_branch(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    Value condition = NO_VALUE;
    if (peek_char(&cursor) != 'l') { /* no type but `label` starts so */
        condition = take_operand(&cursor).value;
        TAKE_MARK(&cursor, ", ");
        reader_add_edge(&parser->reader, take_destination(&cursor), NO_VALUE);
        TAKE_MARK(&cursor, ", ");
    }
    reader_add_edge(&parser->reader, take_destination(&cursor), NO_VALUE);
    reader_end_block(&parser->reader, condition ? OP_BRANCH : OP_JUMP, condition);
}

static void take_return(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    Word word = next_word(&cursor);
    Value result = NO_VALUE;
    /* A pointer to a function may start with `void` too. */
    if (word.keyword->kind == TOKEN_TYPE && word.keyword->value == TYPE_VOID &&
        *skip_blanks(parser, word.end) != '(')
        parser->token.start = word.end;
    else
        result = take_operand(&cursor).value;
    reader_end_block(&parser->reader, OP_RETURN, result);
}

Value take_instruction(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    Word word = next_word(&cursor);
    TokenKind kind = word.keyword->kind;
    if (starts_expression(kind))
        return take_computation(&cursor, word);
    take_word(&cursor, word);
    switch (kind) {
    case TOKEN_LOAD:
    case TOKEN_STORE:
        return take_load_or_store(parser, cursor.at, kind == TOKEN_LOAD ? OP_LOAD : OP_STORE);
    case TOKEN_PHI: return take_phi(parser, cursor.at);
    case TOKEN_ALLOCA: return take_alloca(parser, cursor.at);
    case TOKEN_BR: take_branch(parser, cursor.at); return NO_VALUE;
    case TOKEN_RET: take_return(parser, cursor.at); return NO_VALUE;
    case TOKEN_TAIL: TAKE_WORD(&cursor, "call "); return take_call(parser, cursor.at);
    case TOKEN_CALL: return take_call(parser, cursor.at);
    default: seek(parser, at); return parse_rare_instruction(parser);
    }
}
