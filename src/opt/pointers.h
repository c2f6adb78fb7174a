/* Follows pointers from the allocas and arguments that they are offsets of. */
#ifndef PTXC_OPT_POINTERS_H
#define PTXC_OPT_POINTERS_H

#include "ir/function.h"

enum { UNKNOWN_OFFSET = INT32_MIN };

typedef struct {
    Value root; /* NO_VALUE for any value that is not derived from one */
    int32_t offset;
} Derivation;

/* What is done with the memory behind a root, other than plain reads at constant offsets. */
enum {
    USAGE_WRITTEN = 1 << 0,
    USAGE_INDEXED = 1 << 1,  /* accessed at an offset, or for a length, that is not constant */
    USAGE_COMPARED = 1 << 2, /* its address is, with null */
    USAGE_ESCAPES = 1 << 3,  /* anything else, volatile and atomic accesses included */
    USAGE_CAST = 1 << 4,     /* to a space that is not its own; the trace leaves this to its user */
};

typedef struct {
    Value value;
    BlockId block;
} Site;

/* In scratch memory. The arrays are by value. */
typedef struct {
    Derivation *derivations;
    uint8_t *usages;
    Indices roots;
    ARRAY(Site) accesses; /* loads, stores, copies, fills and lifetime markers, in block order */
} PointerTrace;

/* Without `uses`, dead instructions count too. */
PointerTrace trace_allocas(const Function *function, const uint32_t *uses);

/* Of the pointers that are passed in any of these ways. */
PointerTrace trace_arguments(const Function *function, uint32_t passing);

static inline Derivation derivation_of(const PointerTrace *trace, Value value)
{
    return trace->derivations[value_index(value)];
}

/* Of a load or store. */
static inline Type accessed_type(const Body *body, const Instruction *access)
{
    return access->opcode == OP_LOAD ? access->type : type_of(body, access->b);
}

static inline bool opcode_is_copy(Opcode opcode)
{
    return opcode == OP_MEMCPY || opcode == OP_MEMMOVE;
}

static inline bool opcode_is_lifetime_marker(Opcode opcode)
{
    return opcode == OP_LIFETIME_START || opcode == OP_LIFETIME_END;
}

/* Makes an instruction stand for another pointer, in a way that the next rebuild folds away. */
void replace_by_copy(Function *function, Value value, Value pointer);

/* A caller, unlike the host, could pass a kernel pointers to any space. */
static inline bool is_only_launched(const Function *function)
{
    return symbol_is_kernel(function->symbol) &&
           !(function->symbol->attributes & FUNCTION_MAY_BE_CALLED);
}

/* The parameter that an OP_ARGUMENT stands for. */
static inline const Parameter *argument_parameter(const Function *function,
                                                  const Instruction *argument)
{
    return &function->symbol->function.signature.parameters[argument->a];
}

/* The alloca that holds a private copy of a by-value parameter, and the memcpy that fills it. */
Instruction by_value_alloca(Function *function, const Parameter *parameter);
Instruction by_value_copy(Function *function, const Parameter *parameter, Value to, Value from);

#endif
