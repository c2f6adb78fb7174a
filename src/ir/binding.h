/* What a body says about the variables of the source program.
 *
 * A binding is no instruction. Bindings lie in a list beside the instructions, and each names the
 * one that it comes before. So no pass counts or matches them, they keep no value alive, and they
 * cannot change the code. The rewriter carries them into each new body. */
#ifndef PTXC_IR_BINDING_H
#define PTXC_IR_BINDING_H

#include "base/array.h"
#include "ir/instruction.h"

/* Names a node of debug metadata, by a position within the file that has it; 0 is none. */
typedef Position DebugKey;

/* Each inlined copy of a function has variables of its own. */
typedef struct {
    DebugKey node;
    uint32_t inlined_at; /* one of the function's lines, from 1; or 0 */
    DebugKey path;       /* if its home holds only a pointer: the expression that leads to it */
} SourceVariable;

/* In each, the content or address is `value` plus `constant`, or the constant alone. */
typedef enum {
    BIND_NOTHING, /* a home that has been lost */

    /* These hold from here until the same bytes are bound again. */
    BIND_UNKNOWN,
    BIND_CONTENT,
    BIND_ADDRESS,

    /* These hold wherever the variable is in scope. */
    BIND_HOME,  /* an address in an alloca, or behind an argument */
    BIND_FRAME, /* an offset in the frame, which legalisation makes of a home */

    BIND_STATEMENT, /* binds nothing, but marks where a line of the source starts */
} BindingKind;

/* The size of a binding that goes on to the end of its variable. */
#define TO_THE_END UINT32_MAX

typedef struct {
    Value before;
    union {
        uint32_t variable; /* among the function's */
        Location location; /* of a statement */
    };
    uint32_t offset, size; /* in bytes of the variable */
    Value value;           /* never a constant, since adding one to the pool might be felt */
    uint8_t kind;
    uint8_t space;      /* of an address */
    bool replaces_all;  /* the variable's other bytes become unknown */
    uint8_t spare_bits; /* at the top of the last byte, of an integer with an odd width */
    uint64_t constant;
} Binding;

typedef ARRAY(Binding) Bindings; /* in the order of their instructions */

typedef struct {
    Binding *items;
    uint32_t count;
} BindingRun;

#endif
