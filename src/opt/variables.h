/* Turns variables into SSA values during a rebuild, with phis at the iterated dominance frontiers
 * of their assignments. */
#ifndef PTXC_OPT_VARIABLES_H
#define PTXC_OPT_VARIABLES_H

#include "ir/rebuild.h"

/* Lists of numbers that share one pool. A list is the index, from 1, of its newest link. */
typedef struct {
    uint32_t item, next;
} Link;

typedef struct {
    Type type;
    Value value;          /* at the point that the rebuild has reached; NO_VALUE if undefined */
    uint32_t assignments; /* a list of blocks */
    BlockId first_block, last_block; /* of those that mention it */
    bool is_mentioned;
    bool is_read;
    bool starts_assigned; /* the first mention is an assignment */
} Variable;

typedef struct {
    uint32_t variable;
    Value value;
    BlockId block;
} Overwritten;

/* In scratch memory. */
typedef struct {
    Function *function;
    Variable *variables;
    uint32_t count;
    ARRAY(Link) links;
    uint32_t *phis; /* for each old block, a list of variables */
    ARRAY(Overwritten) history;
} Variables;

/* The caller then gives each variable its type. */
void variables_start(Variables *variables, Function *function, uint32_t count);

/* Before the rebuild, every read and assignment is announced, in the order of the blocks. */
void variables_expect_read(Variables *variables, uint32_t variable, BlockId block);
void variables_expect_assignment(Variables *variables, uint32_t variable, BlockId block);

/* False if the phis would be out of all proportion to the function. */
bool variables_place_phis(Variables *variables);

/* Follows rebuild_phis. */
void variables_enter(Variables *variables, Rebuild *rebuild, BlockId block);

/* The whole of a Rebuild's `carry`. */
void variables_carry(Variables *variables, Rebuild *rebuild, const Edge *edge);

Value variables_read(Variables *variables, uint32_t variable);
void variables_assign(Variables *variables, uint32_t variable, Value value, BlockId block);

#endif
