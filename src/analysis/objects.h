/* Points-to and capture analysis: the object that each pointer is based on, through offsets, casts,
 * phis and selects, and what the function does with each object. */
#ifndef PTXC_ANALYSIS_OBJECTS_H
#define PTXC_ANALYSIS_OBJECTS_H

#include "analysis/analyses.h"

/* An alloca, an argument, or SYMBOL_BASE and a variable. Any other value, such as a load or a phi
 * of two objects, stands for an unknown object: it may be any that is captured. */
typedef uint32_t Object;
#define SYMBOL_BASE UINT32_C(0xC0000000)

typedef struct {
    Object object; /* NO_VALUE for a pointer that is undefined on every path */
    uint32_t space;
} Pointee;

enum {
    OBJECT_READ = 1 << 0,
    OBJECT_WRITTEN = 1 << 1,
    OBJECT_COMPARED = 1 << 2, /* its address is */
    OBJECT_CAST = 1 << 3,     /* to a space other than the generic one */
    /* Its address goes where it is not followed, or it has a volatile or atomic access. */
    OBJECT_CAPTURED = 1 << 4,
    OBJECT_ANY_USAGE = (1 << 5) - 1,
};

typedef struct {
    SymbolId variable;
    uint8_t usage;
} VariableUsage;

typedef ARRAY(VariableUsage) VariableUsages;

/* In scratch memory. Only live instructions count. */
struct Objects {
    Pointee *pointees; /* by instruction */
    uint8_t *usages;   /* by instruction that is an object */
    /* Of variables and unknown objects. A barrier, fence or atomic reads and writes them all. */
    uint8_t other_usage;
    bool has_waiting_call;    /* see call_may_await_grid */
    VariableUsages variables; /* each use of one that is_private_variable */
};

const Objects *find_objects(Analyses *analyses);

Pointee find_pointee(Analyses *analyses, Value pointer);

/* Anything may be done with a variable or an unknown object. */
uint8_t object_usage(Analyses *analyses, Object object);

/* What a call does with the object behind one of its arguments. */
uint8_t argument_usage(const Analyses *analyses, const Instruction *call, uint32_t index);

/* What an instruction that is no simple access does to memory that others can reach, beyond its
 * argument_usage. */
uint8_t hidden_usage(const Analyses *analyses, const Instruction *instruction);

static inline bool object_is_variable(Object object)
{
    return (object & SYMBOL_BASE) == SYMBOL_BASE;
}

/* OP_ALLOCA, OP_ARGUMENT, OP_ADDRESS for a variable, or another opcode for an unknown object. */
static inline Opcode object_kind(const Body *body, Object object)
{
    return object_is_variable(object)  ? OP_ADDRESS
           : value_is_constant(object) ? OP_NONE
                                       : opcode_of(body, object);
}

static inline bool is_known_object(const Body *body, Object object)
{
    Opcode kind = object_kind(body, object);
    return kind == OP_ALLOCA || kind == OP_ARGUMENT || kind == OP_ADDRESS;
}

/* An alloca or a by-value argument: it belongs to the thread, and ends when the function returns.
 */
bool is_frame_object(const Analyses *analyses, Object object);

/* Such an object that nothing can reach but through the pointers that are based on it. */
bool is_uncaptured_frame_object(Analyses *analyses, Object object);

/* Whether nothing writes the object while the function runs. */
bool is_read_only_object(Analyses *analyses, Object object);

/* A variable that neither the host nor another module can name, and that may yet change. */
bool is_private_variable(const Target *target, const Symbol *symbol);

/* The uses of such variables, those within constants included. In `arena`. */
VariableUsages find_variable_usages(Analyses *analyses, Arena *arena);

#endif
