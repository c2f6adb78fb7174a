/* The common instructions but for calls, and the constant expressions that share their syntax. */
#include "read/text/cursor.h"

/* What comes before an operation's operands. */
typedef struct {
    TokenKind kind;
    Opcode opcode;
    uint16_t flags;
    uint32_t predicate;
} Operation;

/* Each of these takes the word that is next, and gives the one that is next afterwards. */

static ALWAYS_INLINE Word take_flags(Cursor *cursor, Word word, uint16_t *flags)
{
    for (; word.keyword->kind == TOKEN_FLAG; word = word_after(cursor, word))
        *flags |= (uint16_t)word.keyword->value;
    return word;
}

static ALWAYS_INLINE Word take_predicate(Cursor *cursor, Word word, Operation *compare)
{
    uint32_t value = word.keyword->value;
    bool is_of_floats = compare->opcode == OP_FCMP;
    if (word.keyword->kind == TOKEN_PREDICATE)
        compare->predicate = is_of_floats ? value >> 8 : value & 0xFF;
    if (is_of_floats && word.keyword->kind == TOKEN_BOOLEAN)
        compare->predicate = value ? PREDICATE_ORDERED | IF_UNORDERED : 0;
    else if (compare->predicate == 0)
        fail_expecting(hand_over(cursor),
                       is_of_floats ? "a predicate of fcmp" : "a predicate of icmp");
    return word_after(cursor, word);
}

static ALWAYS_INLINE Word take_operation(Cursor *cursor, Word word, Operation *operation)
{
    *operation = (Operation){.kind = word.keyword->kind, .opcode = word.keyword->value};
    word = take_flags(cursor, word_after(cursor, word), &operation->flags);
    return operation->kind == TOKEN_COMPARE ? take_predicate(cursor, word, operation) : word;
}

static Value take_operand_at(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    Type type = take_type(&cursor, next_word(&cursor), true);
    if (parser->reader.makes_constants)
        return take_constant(parser, cursor.at, type);
    Value value = take_value(&cursor, type, false);
    cursor_finish(&cursor);
    return value;
}

/* A type and a value. */
static ALWAYS_INLINE Value take_operand(Cursor *cursor)
{
    return take_back(cursor, take_operand_at(cursor->parser, cursor->at));
}

/* The same after a comma. */
static ALWAYS_INLINE Value take_next_operand(Cursor *cursor)
{
    take_mark(cursor, ',');
    return take_operand(cursor);
}

static inline void push(Parser *parser, uint32_t item)
{
    PUSH(parser->reader.scratch, parser->stack, item);
}

/* What was pushed since the stack held `base` items. It lasts until the next push. */
static inline Values pop_since(Parser *parser, uint32_t base)
{
    Values items = {parser->stack.items + base, parser->stack.count - base};
    parser->stack.count = base;
    return items;
}

static Value take_element_address(Parser *parser, Cursor cursor, Word word, uint16_t flags)
{
    uint32_t base = parser->stack.count;
    Type type = take_type(&cursor, word, false);
    take_mark(&cursor, ',');
    do {
        if (parser->reader.makes_constants)
            (void)TAKE_WORD(&cursor, "inrange");
        push(parser, take_operand(&cursor));
    } while (take_operand_comma(&cursor));
    cursor_finish(&cursor);
    Values operands = pop_since(parser, base);
    return make_element_address(&parser->reader, flags, type, operands.items[0], operands.items + 1,
                                operands.count - 1);
}

static Value take_member_access(Parser *parser, Cursor cursor, Value whole, bool inserts)
{
    Value member = inserts ? take_next_operand(&cursor) : NO_VALUE;
    uint32_t base = parser->stack.count;
    take_mark(&cursor, ',');
    do
        push(parser, (uint32_t)min_u64(take_unsigned(&cursor), UINT32_MAX));
    while (take_operand_comma(&cursor));
    cursor_finish(&cursor);
    Values path = pop_since(parser, base);
    return inserts ? make_insert_value(&parser->reader, whole, member, path.items, path.count)
                   : make_extract_value(&parser->reader, whole, path.items, path.count);
}

static ALWAYS_INLINE Value make_pairwise(Reader *reader, Operation operation, Type type, Value a,
                                         Value b)
{
    if (operation.kind == TOKEN_BINARY)
        return make_binary(reader, operation.opcode, operation.flags, type, a, b);
    return make_compare(reader, operation.opcode, operation.flags, operation.predicate, a, b);
}

/* The rest of an operation whose operands each have a type, after the first of them. */
static Value take_other_operands(Parser *parser, Operation operation, Value a)
{
    Reader *reader = &parser->reader;
    Cursor cursor = cursor_start(parser);
    switch (operation.kind) {
    case TOKEN_CAST: {
        if (!TAKE_WORD(&cursor, "to"))
            fail_expecting(hand_over(&cursor), "'to'");
        Type type = take_type(&cursor, next_word(&cursor), true);
        cursor_finish(&cursor);
        return make_cast(reader, operation.opcode, operation.flags, type, a);
    }
    case TOKEN_FNEG: return make_unary(reader, OP_FNEG, operation.flags, reader_type(reader, a), a);
    case TOKEN_EXTRACTVALUE:
    case TOKEN_INSERTVALUE:
        return take_member_access(parser, cursor, a, operation.kind == TOKEN_INSERTVALUE);
    default: break;
    }
    Value b = take_next_operand(&cursor);
    if (operation.kind == TOKEN_BINARY || operation.kind == TOKEN_COMPARE)
        return make_pairwise(reader, operation, reader_type(reader, a), a, b);
    if (operation.kind == TOKEN_EXTRACTELEMENT)
        return make_extract_element(reader, a, b);
    Value c = take_next_operand(&cursor);
    if (operation.kind == TOKEN_SELECT)
        return make_select(reader, operation.flags, a, b, c);
    return operation.kind == TOKEN_INSERTELEMENT ? make_insert_element(reader, a, b, c)
                                                 : make_shuffle(reader, a, b, c);
}

static ALWAYS_INLINE Value take_computation(Cursor *cursor, Word word)
{
    Parser *parser = cursor->parser;
    Operation operation;
    word = take_operation(cursor, word, &operation);
    if (operation.kind == TOKEN_GETELEMENTPTR)
        return take_element_address(parser, *cursor, word, operation.flags);
    Type type = take_type(cursor, word, true);
    Value a = take_value(cursor, type, false);
    if (operation.kind != TOKEN_BINARY && operation.kind != TOKEN_COMPARE) {
        cursor_finish(cursor);
        return take_other_operands(parser, operation, a);
    }
    take_mark(cursor, ',');
    Value b = take_value(cursor, type, false);
    cursor_finish(cursor);
    return make_pairwise(&parser->reader, operation, type, a, b);
}

static Value parse_expression_anew(Parser *parser)
{
    Cursor cursor = cursor_start(parser);
    Operation operation;
    take_operation(&cursor, next_word(&cursor), &operation);
    hand_over(&cursor);
    if (ACCEPT_WORD(parser, "inrange"))
        skip(parser);
    enter_nesting(parser);
    expect(parser, '(');
    bool was_constant = parser->reader.makes_constants;
    parser->reader.makes_constants = true;
    cursor = cursor_start(parser);
    Value value = operation.kind == TOKEN_GETELEMENTPTR
                      ? take_element_address(parser, cursor, next_word(&cursor), operation.flags)
                      : take_other_operands(parser, operation, take_operand(&cursor));
    parser->reader.makes_constants = was_constant;
    resume(parser);
    expect(parser, ')');
    leave_nesting(parser);
    return value;
}

/* A body may name one shared array in a thousand instructions, each time by a long expression. */
Value parse_constant_expression(Parser *parser)
{
    const char *start = parser->token.start, *open = parser->cursor;
    while (*open == ' ' || STARTS[(uint8_t)*open] == STARTS_WORD)
        open = scan_name(open + 1);
    bool is_kept = *open == '(' && parser->depth == 0 && parser->reader.function->symbol;
    const char *end = is_kept ? scan_group(open, parser->unit->end) : NULL;
    if (!end)
        return parse_expression_anew(parser);
    String text = {start, (uint32_t)(end - start)};
    Value value = name_table_find(&parser->expressions, text);
    if (value != NO_VALUE) {
        seek(parser, end);
        return value;
    }
    value = parse_expression_anew(parser);
    if (parser->token.start == skip_blanks(parser, end))
        *name_table_slot(parser->reader.scratch, &parser->expressions, text) = value;
    return value;
}

static Value take_phi(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    uint16_t flags = 0;
    Type type = take_type(&cursor, take_flags(&cursor, next_word(&cursor), &flags), true);
    Value phi = reader_make_phi(&parser->reader, type);
    for (bool has_more = *cursor.at == '['; has_more; has_more = take_operand_comma(&cursor)) {
        take_mark(&cursor, '[');
        Value value = take_value(&cursor, type, true);
        take_mark(&cursor, ',');
        reader_add_phi_input(&parser->reader, phi, value,
                             take_back(&cursor, take_block(parser, cursor.at)));
        take_mark(&cursor, ']');
    }
    cursor_finish(&cursor);
    return phi;
}

uint64_t take_alignment(Parser *parser)
{
    Cursor cursor = cursor_start(parser);
    if (!take_operand_comma(&cursor))
        return 0;
    const char *at = cursor.at;
    if (!TAKE_WORD(&cursor, "align"))
        fail_expecting(hand_over(&cursor), "'align' or metadata");
    Digits digits = scan_digits(cursor.at);
    if (!digits.is_short || !is_power_of_two(digits.value) || !ends_word(*digits.end)) {
        seek(parser, at);
        return parse_alignment(parser);
    }
    parser->token.start = skip_blanks(parser, digits.end);
    return digits.value;
}

static Value take_load_or_store(Parser *parser, const char *at, Opcode opcode)
{
    Cursor cursor = {parser, at};
    Instruction access = {.opcode = (uint8_t)opcode};
    Word word = next_word(&cursor);
    bool is_atomic = word.keyword->kind == TOKEN_ATOMIC;
    if (is_atomic)
        word = word_after(&cursor, word);
    if (word.keyword->kind == TOKEN_VOLATILE) {
        access.access.manner = MANNER_VOLATILE;
        word = word_after(&cursor, word);
    }
    access.type = take_type(&cursor, word, true);
    if (opcode == OP_STORE)
        access.b = take_value(&cursor, access.type, false);
    access.a = take_next_operand(&cursor);
    if (is_atomic)
        access.access = parse_atomicity(hand_over(&cursor), access.access);
    return make_access(&parser->reader, access, take_alignment(parser));
}

static ALWAYS_INLINE void take_edge(Cursor *cursor)
{
    Parser *parser = cursor->parser;
    if (!TAKE_WORD(cursor, "label"))
        fail_expecting(hand_over(cursor), "'label'");
    reader_add_edge(&parser->reader, take_back(cursor, take_block(parser, cursor->at)), NO_VALUE);
}

static void take_branch(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    bool is_jump = *at == 'l'; /* no type but `label` starts so */
    Value condition = is_jump ? NO_VALUE : take_operand(&cursor);
    EACH(index, is_jump ? 1U : 2U) {
        if (!is_jump)
            take_mark(&cursor, ',');
        take_edge(&cursor);
    }
    reader_end_block(&parser->reader, is_jump ? OP_JUMP : OP_BRANCH, condition);
}

Value take_instruction(Parser *parser, const char *at)
{
    Cursor cursor = {parser, at};
    Word word = next_word(&cursor);
    TokenKind kind = word.keyword->kind;
    if (kind >= TOKEN_BINARY && kind <= TOKEN_INSERTVALUE)
        return take_computation(&cursor, word);
    move_past(&cursor, word.end);
    switch (kind) {
    case TOKEN_LOAD: return take_load_or_store(parser, cursor.at, OP_LOAD);
    case TOKEN_STORE: return take_load_or_store(parser, cursor.at, OP_STORE);
    case TOKEN_PHI: return take_phi(parser, cursor.at);
    case TOKEN_BR: take_branch(parser, cursor.at); return NO_VALUE;
    case TOKEN_TAIL:
        if (!TAKE_WORD(&cursor, "call"))
            fail_expecting(hand_over(&cursor), "'call'");
        return parse_call(hand_over(&cursor));
    case TOKEN_CALL: return parse_call(hand_over(&cursor));
    default: seek(parser, at); return parse_rare_instruction(parser);
    }
}
