/* From the debug records of either syntax, and the calls of llvm.dbg that they replaced, to
 * bindings. A syntax only notes the records while it reads a body, and goes back to them at its
 * end, since one may name a value that is defined further down. */
#ifndef PTXC_READ_DEBUG_RECORDS_H
#define PTXC_READ_DEBUG_RECORDS_H

#include "debug/expression.h"
#include "read/lines.h"

typedef enum { RECORD_OTHER, RECORD_VALUE, RECORD_DECLARE, RECORD_ASSIGN } RecordKind;

/* From what follows `#dbg_` or `llvm.dbg.`. */
static inline RecordKind record_named(String name)
{
    return STRING_IS(name, "value")     ? RECORD_VALUE
           : STRING_IS(name, "declare") ? RECORD_DECLARE
           : STRING_IS(name, "assign")  ? RECORD_ASSIGN
                                        : RECORD_OTHER;
}

static inline RecordKind record_called(String intrinsic)
{
    String prefix = STRING("llvm.dbg.");
    return string_starts_with(intrinsic, prefix)
               ? record_named(string_slice(intrinsic, prefix.length, intrinsic.length))
               : RECORD_OTHER;
}

/* A value of the body, or a scalar constant that is kept out of the function's pool. */
typedef struct {
    Type type; /* void if it is neither, as poison is */
    Value value;
    uint64_t bits;
} RecordOperand;

typedef struct {
    RecordKind kind;
    Value before;
    uint32_t line; /* among the function's */
    DebugKey variable, expression_key;
    Expression expression;
    RecordOperand operand;
    /* Of an assignment: what ties it to its store, and the variable's memory. */
    DebugKey assignment, address_expression;
    RecordOperand address;
} DebugRecord;

/* Ready for use once `lines` is set. */
typedef struct {
    Lines *lines;
    NumberMap variable_numbers; /* by node and inlined_at: from 1 */
    NumberMap assignments;      /* by the instruction after a store: its !DIAssignID */
    Indices unlinked;           /* the variables with an assignment whose store has moved or gone */
} DebugRecords;

/* Whether the function has full debug information, given its own !dbg. Only then are its
 * records read. */
bool read_subprogram(Lines *lines, DebugKey subprogram);

/* Comes before any record is read. */
void note_assignment(DebugRecords *records, Value after, DebugKey assignment);

/* In the order of the body. */
void read_debug_record(DebugRecords *records, const DebugRecord *record);

/* Follows reader_finish. */
void finish_debug_records(DebugRecords *records);

#endif
