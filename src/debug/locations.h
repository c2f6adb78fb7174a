/* Where a function's scopes and variables lie in its selected code.
 *
 * The code is seen as a list of steps, each of which can have a label: the head of a block, a
 * statement of PTX, or a line of the source that has been left with no instruction. */
#ifndef PTXC_DEBUG_LOCATIONS_H
#define PTXC_DEBUG_LOCATIONS_H

#include "ir/selection.h"
#include "spec/spec.h"

typedef enum { STEP_BLOCK, STEP_EMPTY_LINE, STEP_STATEMENT } StepKind;

typedef struct {
    const Statement *statement; /* its own, or else the next */
    Location location;
    uint8_t kind;
    bool is_labelled;
} CodeStep;

typedef struct {
    CodeStep *items; /* one more than `count`, for the end of the function */
    uint32_t count;
} CodeSteps;

/* The code from this step on is in the line's scope. */
typedef struct {
    uint32_t step, line;
} ScopeRun;

/* Where some bytes of a variable are, from one step up to another. */
typedef struct {
    uint32_t variable;
    uint32_t start, end;
    uint32_t offset, size;
    Value value;  /* whose register it uses, or NO_VALUE */
    uint8_t kind; /* BIND_CONTENT, BIND_ADDRESS, or BIND_FRAME, which has no steps */
    uint8_t space, spare_bits;
    uint64_t constant;
    uint64_t register_number; /* as DWARF has it; set by the emitter */
} Residence;

/* All that is kept of a function for writing its DWARF. */
typedef struct {
    const SourceLine *lines;
    uint32_t line_count, opening_line;
    const SourceVariable *variables;
    ARRAY(ScopeRun) runs;
    ARRAY(Residence) residences; /* those of one variable side by side */
    uint32_t step_count;
    bool uses_frame;
} FunctionDebug;

/* For a function with full debug information. The result is in `lasting`; the steps in scratch. */
FunctionDebug *locate_variables(const Function *function, const Selection *selection,
                                const Spec *spec, Arena *lasting, CodeSteps *steps);

#endif
