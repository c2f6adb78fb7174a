/* The syntax of debug records, and of calls of llvm.dbg. */
#include "debug/dwarf.h"
#include "read/text/cursor.h"

void note_debug_record(Parser *parser, RecordKind kind, const char *open, bool is_call)
{
    if (kind != RECORD_OTHER)
        PUSH(parser->reader.scratch, parser->records,
             (NotedRecord){open, parser->reader.body->instructions.count, kind, is_call});
}

static RecordOperand parse_scalar(Parser *parser, Type type)
{
    const Token *token = &parser->token;
    RecordOperand scalar = {.type = type};
    if (token->kind == TOKEN_NULL)
        scalar.type = type_is_scalar_pointer(type) ? type : type_pointer(0);
    else if (type_is_vector(type) || constant_is_wide(type))
        scalar.type = TYPE_VOID;
    else if (token->kind == TOKEN_REAL && type_is_float(type))
        scalar.bits = parse_real_bits(parser, type).words[0];
    else if (token->kind == TOKEN_BOOLEAN)
        scalar.bits = token->value;
    else if ((token->kind == TOKEN_INTEGER || token->kind == TOKEN_LONG_INTEGER) &&
             type_is_integer(type))
        scalar.bits = integer_low_bits(token) & low_mask(type_bits(type));
    else
        scalar.type = TYPE_VOID;
    return scalar;
}

static RecordOperand local_operand(Parser *parser, const Token *name)
{
    Value value = find_defined_value(parser, name);
    return (RecordOperand){.type = type_of(parser->reader.body, value), .value = value};
}

/* Most are a word, and then a local or poison. */
static ALWAYS_INLINE bool take_usual_operand(Cursor *cursor, RecordOperand *operand)
{
    Cursor rest = {cursor->parser, scan_name(cursor->at)};
    if (TAKE_TEXT(&rest, " poison,")) {
        cursor->at = rest.at - 1;
        *operand = (RecordOperand){.type = TYPE_VOID};
        return true;
    }
    if (!TAKE_TEXT(&rest, " %"))
        return false;
    Token name;
    rest.at--;
    take_name(&rest, &name);
    if (*rest.at != ',')
        return false;
    *cursor = rest;
    *operand = local_operand(cursor->parser, &name);
    return true;
}

/* A value's own type serves, so the one that is written is passed over. */
static RecordOperand take_operand(Cursor *cursor)
{
    RecordOperand usual;
    if (take_usual_operand(cursor, &usual))
        return usual;
    Parser *parser = to_tokens(cursor);
    Token first = parser->token, last = first;
    for (; !looking_at(parser, ',') && !looking_at(parser, ')'); skip(parser))
        last = parser->token;
    *cursor = cursor_start(parser);
    if (last.kind == TOKEN_LOCAL)
        return local_operand(parser, &last);
    parser->token = last;
    if (last.kind == TOKEN_REAL)
        seek(parser, last.start);
    return parse_scalar(parser, first.kind == TOKEN_TYPE ? first.value : TYPE_VOID);
}

/* Goes past the bracket or comma before an argument. */
static ALWAYS_INLINE void take_opening(Cursor *cursor, const NotedRecord *noted, char mark)
{
    cursor->at = *cursor->at == mark ? cursor->at + 1 : skip_mark(cursor->parser, cursor->at, mark);
    peek_char(cursor);
    if (noted->is_call && !TAKE_TEXT(cursor, "metadata ") && SPELLS(to_tokens(cursor), "metadata"))
        cursor->at = skip_blanks(cursor->parser, cursor->parser->cursor);
}

static ALWAYS_INLINE DebugKey take_node(Cursor *cursor, const NotedRecord *noted)
{
    DebugKey key;
    take_opening(cursor, noted, ',');
    cursor->at = take_debug_key(cursor->parser, cursor->at, &key);
    return key;
}

/* Nearly all are written in place, and are empty or just a fragment. */
static void take_expression(Cursor *cursor, const NotedRecord *noted, DebugRecord *record)
{
    Cursor rest = *cursor;
    uint64_t operations[] = {DW_OP_LLVM_fragment, 0, 0};
    bool is_empty = TAKE_TEXT(&rest, ", !DIExpression()");
    if (is_empty || (TAKE_TEXT(&rest, ", !DIExpression(DW_OP_LLVM_fragment, ") &&
                     take_integer(&rest, &operations[1]) && TAKE_TEXT(&rest, ", ") &&
                     take_integer(&rest, &operations[2]) && TAKE_TEXT(&rest, ")"))) {
        *cursor = rest;
        record->expression = expression_of(operations, is_empty ? 0 : COUNT_OF(operations));
        return;
    }
    record->expression_key = take_node(cursor, noted);
    record->expression = read_expression(cursor->parser->lines.nodes, record->expression_key);
}

/* What !dbg gives, among the attributes and attachments at the token. `end` bounds the search. */
static DebugKey parse_location(Parser *parser, const char *end)
{
    for (; parser->token.start < end; skip(parser)) {
        if (looking_at(parser, TOKEN_METADATA) && SPELLS(parser, "!dbg")) {
            advance(parser);
            return position_of(parser, find_node(parser));
        }
    }
    return 0;
}

static void read_noted_record(Parser *parser, const NotedRecord *noted)
{
    Cursor cursor = {parser, noted->open};
    DebugRecord record = {.kind = noted->kind, .before = noted->before};
    take_opening(&cursor, noted, '(');
    record.operand = take_operand(&cursor);
    record.variable = take_node(&cursor, noted);
    take_expression(&cursor, noted, &record);
    if (record.kind == RECORD_ASSIGN) {
        record.assignment = take_node(&cursor, noted);
        take_opening(&cursor, noted, ',');
        record.address = take_operand(&cursor);
        record.address_expression = take_node(&cursor, noted);
    }
    if (noted->is_call) {
        for (seek(parser, cursor.at + 1); accept(parser, TOKEN_GROUP) || accept(parser, ',');)
            continue;
        record.line = line_of_node(&parser->lines, parse_location(parser, parser->cursor));
    } else {
        record.line = line_of_node(&parser->lines, take_node(&cursor, noted));
    }
    read_debug_record(&parser->debug_records, &record);
}

bool read_text_subprogram(Parser *parser)
{
    const TextUnit *unit = parser->unit;
    const FunctionText *text = function_text(unit, parser->reader.function->symbol);
    seek(parser, unit->start + text->attachments);
    return read_subprogram(&parser->lines, parse_location(parser, unit->start + text->body_start));
}

void read_text_records(Parser *parser)
{
    Function *function = parser->reader.function;
    RESERVE(function->arena, function->body.bindings, parser->records.count);
    EACH(index, parser->records.count)
        read_noted_record(parser, &parser->records.items[index]);
    finish_debug_records(&parser->debug_records);
}
