/* The encoding of debug records, and of calls of llvm.dbg. */
#include "read/bitcode/decoder.h"

enum {
    CODE_DEBUG_VALUE = 61,
    CODE_DEBUG_DECLARE = 62,
    CODE_DEBUG_ASSIGN = 63,
    CODE_DEBUG_SIMPLE_VALUE = 64,
};

/* The arguments of a call, in order. Each is the number of a node. */
enum { OPERAND, VARIABLE, EXPRESSION, ASSIGNMENT, ADDRESS, ADDRESS_EXPRESSION, ARGUMENT_COUNT };

static void note_arguments(Decoder *decoder, NotedRecord noted, const uint64_t *arguments)
{
    DebugRecord *record = &noted.record;
    if (noted.operand == 0)
        noted.operand = metadata_value(decoder, arguments[OPERAND] + 1) + 1;
    record->variable = debug_key(decoder, arguments[VARIABLE] + 1);
    record->expression_key = debug_key(decoder, arguments[EXPRESSION] + 1);
    if (record->kind == RECORD_ASSIGN) {
        record->assignment = debug_key(decoder, arguments[ASSIGNMENT] + 1);
        noted.address = metadata_value(decoder, arguments[ADDRESS] + 1) + 1;
        record->address_expression = debug_key(decoder, arguments[ADDRESS_EXPRESSION] + 1);
    }
    PUSH(decoder->reader.scratch, decoder->records, noted);
}

void note_bitcode_record(Decoder *decoder, const Record *record, Value before)
{
    if (record->code < CODE_DEBUG_VALUE || record->code > CODE_DEBUG_SIMPLE_VALUE)
        return;
    NotedRecord noted = {.record = {.kind = record->code == CODE_DEBUG_DECLARE  ? RECORD_DECLARE
                                            : record->code == CODE_DEBUG_ASSIGN ? RECORD_ASSIGN
                                                                                : RECORD_VALUE,
                                    .before = before}};
    require_fields(decoder, record, record->code == CODE_DEBUG_ASSIGN ? 7 : 4);
    noted.record.line = line_of_node(&decoder->lines, debug_key(decoder, record->fields[0] + 1));
    uint64_t arguments[] = {record->fields[3],       record->fields[1],
                            record->fields[2],       record_field(record, 4),
                            record_field(record, 6), record_field(record, 5)};
    uint32_t number = first_local(decoder->unit) + decoder->locals.count;
    if (record->code == CODE_DEBUG_SIMPLE_VALUE)
        noted.operand = (uint64_t)(number - (uint32_t)record->fields[3]) + 1;
    note_arguments(decoder, noted, arguments);
}

void note_bitcode_call(Decoder *decoder, const Statement *call, RecordKind kind)
{
    if (kind == RECORD_OTHER ||
        call->use_count != 1 + (kind == RECORD_ASSIGN ? ARGUMENT_COUNT : ASSIGNMENT))
        return;
    uint64_t arguments[ARGUMENT_COUNT] = {0};
    EACH(index, call->use_count - 1)
        arguments[index] = call->uses[1 + index].id;
    NotedRecord noted = {
        .record = {.kind = kind, .before = decoder->reader.body->instructions.count}};
    note_arguments(decoder, noted, arguments);
    decoder->call_awaits_line = true;
}

/* `number` counts from 1. */
static RecordOperand decode_operand(Decoder *decoder, uint64_t number)
{
    uint64_t local = number - 1 - first_local(decoder->unit);
    if (local >= decoder->locals.count || decoder->locals.items[local].constant) {
        RecordOperand scalar = decode_scalar(decoder, number - 1);
        if (constant_is_wide(scalar.type))
            return (RecordOperand){.type = TYPE_VOID};
        if (type_is_integer(scalar.type))
            scalar.bits &= low_mask(type_bits(scalar.type));
        return scalar;
    }
    Value value = decoder->locals.items[local].value;
    return (RecordOperand){.type = type_of(decoder->reader.body, value), .value = value};
}

void read_bitcode_records(Decoder *decoder)
{
    if (!read_subprogram(&decoder->lines, decoder->subprogram))
        return;
    Function *function = decoder->reader.function;
    RESERVE(function->arena, function->body.bindings, decoder->records.count);
    EACH(index, decoder->records.count) {
        NotedRecord *noted = &decoder->records.items[index];
        noted->record.operand = decode_operand(decoder, noted->operand);
        noted->record.address = decode_operand(decoder, noted->address);
        noted->record.expression =
            read_expression(decoder->lines.nodes, noted->record.expression_key);
        read_debug_record(&decoder->debug_records, &noted->record);
    }
    finish_debug_records(&decoder->debug_records);
}
