/* Splits the assembly string of a rule or intrinsic into pieces, so that emission only fills in
 * holes. */
#ifndef PTXC_SPEC_TEMPLATE_H
#define PTXC_SPEC_TEMPLATE_H

#include "spec/axes.h"
#include "spec/names.h"

/* What a template asks of an operand. */
typedef struct {
    bool is_enclosed;      /* in brackets or braces, where PTX wants a register */
    uint32_t alternatives; /* of the shortest choice that it makes; 0 if it makes none */
} OperandUse;

typedef struct {
    Opcode root; /* OP_TARGET for an intrinsic */
    const Groups *names;
    const Bindings *bindings; /* already filled in; only to be suggested */
    OperandUse *uses;         /* zeros, one for each operand */
    bool is_plain;            /* leave out what a simple access of one register never spells */
    String *mnemonic;         /* if not NULL, gets the first word, which is then in no piece */
} TemplateScope;

/* Returns its first piece. */
uint32_t template_split(Loader *loader, const Tree *tree, const TemplateScope *scope);

#endif
