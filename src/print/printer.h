/* What the parts of the printer share. Spellings are C strings in the printer's arena. */
#ifndef PTXC_PRINT_PRINTER_H
#define PTXC_PRINT_PRINTER_H

#include "base/number_map.h"
#include "ir/constant.h"
#include "print/print.h"

/* A value as printed, which need not be one of the function's. */
typedef struct {
    Type type;
    const char *text;
} Printed;

typedef struct {
    Arena *arena;
    const Module *module;
    Text spelling;          /* the one that is being made */
    NumberMap type_numbers; /* by type: its place among the spellings, from 1 */
    ARRAY(const char *) type_spellings;

    /* The rest is set only inside a function. */
    const Function *function;
    const Body *body;
    const PrintNames *names;
    Text *code;     /* where instructions go */
    Text *prologue; /* the instructions that compute constant expressions */
    Text *declarations;
    const char **constants; /* the spelling of each, once it is known */
    Printed *values;        /* of the instructions so far */
    Printed *carries;       /* out of each link of a carry chain */
    uint32_t temporaries;
    bool keeps_subnormals; /* the instruction at hand does, though its function flushes them */
} Printer;

/* A line is joined from a few strings, since printf would take ten times as long as the compile. */
#define PARTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define APPEND(text, ...) append_parts(text, PARTS(__VA_ARGS__))
#define JOIN(printer, ...) join_parts(printer, PARTS(__VA_ARGS__))
#define PRINT_LINE(printer, type, ...) print_line(printer, type, PARTS(__VA_ARGS__))

void append_parts(Text *text, const char *const *parts);
const char *join_parts(Printer *printer, const char *const *parts);

const char *spell_number(Printer *printer, uint64_t number);
const char *spell_text(Text *text); /* which must not grow again */
const char *spell_type(Printer *printer, Type type);
const char *spell_string(Printer *printer, String string); /* escaped, in quotes */
const char *spell_symbol(Printer *printer, SymbolId id);

/* A pointer into the space or, for an integer type, its bits. */
const char *spell_address(Printer *printer, Type type, uint32_t space, SymbolId symbol,
                          int64_t offset);

/* The type of a parameter, with its attributes. */
const char *spell_parameter(Printer *printer, const Parameter *parameter);
const char *spell_result(Printer *printer, const Parameter *result);
const char *spell_calling_convention(Printer *printer, const Symbol *function);

/* With its type in front. */
const char *spell_typed(Printer *printer, Printed value);
const char *spell_operand(Printer *printer, Value value);

/* A constant expression may add instructions to the prologue, the first time. */
Printed printed(Printer *printer, Value value);
Printed new_temporary(Printer *printer, Type type);
Printed printed_integer(Printer *printer, Type type, int64_t number);

/* Each of these adds instructions and returns the last one's result. */
Printed print_line(Printer *printer, Type type, const char *const *parts);
Printed print_binary(Printer *printer, const char *operation, Printed a, Printed b);
Printed print_cast(Printer *printer, const char *operation, Printed value, Type type);

/* Also declares the function. `text` in an argument may start with attributes. */
Printed print_call(Printer *printer, Type type, const char *flags, const char *name,
                   const Printed *arguments, uint32_t count);

/* The same bits as another type, cut or extended to fit. */
Printed print_conversion(Printer *printer, Printed value, Type type, bool is_signed);

/* llvm.STEM, with a suffix for each type that is not void. */
const char *spell_intrinsic(Printer *printer, const char *stem, Type first, Type second,
                            Type third);

void print_function_header(Printer *printer, Text *text, const Symbol *symbol, bool is_definition);

/* Any instruction but a phi, an argument or a terminator. */
Printed print_instruction(Printer *printer, Value value);
Printed print_memory_instruction(Printer *printer, Value value);
Printed print_lowered_instruction(Printer *printer, Value value);

#endif
