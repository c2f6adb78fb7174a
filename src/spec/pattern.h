/* Trees of operations, written "(add (mul a b) c)": patterns to match, and expressions to build. */
#ifndef PTXC_SPEC_PATTERN_H
#define PTXC_SPEC_PATTERN_H

#include "spec/loader.h"
#include "spec/names.h"

typedef struct {
    Node nodes[MOST_PATTERN_NODES];
} Pattern;

/* `type` is the one that the rule is listed under, or void. The captures are added to `names`. */
Pattern pattern_parse(Loader *loader, const Tree *tree, Type type, Groups *names);

/* `result` and the types of `parameters` are void where they depend on the call. */
Pattern expression_parse(Loader *loader, const Tree *tree, Type result, const Type *parameters,
                         Groups *names);

/* Adds it to the spec's nodes. */
uint32_t pattern_store(Loader *loader, const Pattern *pattern);

/* Whether `general` matches everything that `special` does. */
bool pattern_subsumes(const Node *general, const Node *special);

/* The commuted form: the first two operands of one of its nodes are exchanged. */
Pattern pattern_mirrored(const Pattern *pattern, uint32_t index);

/* How many operands its node has, or LIST. Legalisation makes an alloca's alignment one. */
static inline uint32_t pattern_operand_count(Opcode opcode)
{
    return opcode == OP_ALLOCA ? 2 : OPCODE_INFO[opcode].operands;
}

static inline bool operation_has_result(Opcode opcode)
{
    bool is_clock = opcode == OP_CYCLE_COUNTER || opcode == OP_STEADY_COUNTER;
    bool only_writes = opcode_is(opcode, WRITES) && !opcode_is(opcode, READS) && !is_clock;
    return !only_writes && opcode != OP_FENCE;
}

bool pattern_only_matches_constants(const Node *node);

#endif
