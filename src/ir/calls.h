/* Questions about calls, arguments and inline assembly. */
#ifndef PTXC_IR_CALLS_H
#define PTXC_IR_CALLS_H

#include "ir/constant.h"

/* The symbol at exactly this address; NO_SYMBOL for any other value. */
static inline SymbolId symbol_at(const Body *body, Value pointer)
{
    const Instruction *address = at(body, pointer);
    return address->opcode == OP_ADDRESS && constant_payload(address) == 0 ? address->c : NO_SYMBOL;
}

/* NO_SYMBOL if the instruction is no call, or an indirect one. */
static inline SymbolId direct_callee(const Body *body, const Instruction *call)
{
    return call->opcode == OP_CALL ? symbol_at(body, body->lists.items[call->a]) : NO_SYMBOL;
}

/* The parameter that an OP_ARGUMENT stands for. */
static inline const Parameter *argument_parameter(const Function *function,
                                                  const Instruction *argument)
{
    return &function->symbol->function.signature.parameters[argument->a];
}

/* A kernel that only the host starts. A caller on the device could pass pointers to any space. */
static inline bool is_only_launched(const Function *function)
{
    return symbol_is_kernel(function->symbol) &&
           !(function->symbol->attributes & FUNCTION_MAY_BE_CALLED);
}

/* One of the symbols that a function's body, a variable's initialiser or an alias names; NO_SYMBOL
 * past the last. A function's `references` must be filled in. */
SymbolId symbol_reference(const Symbol *symbol, uint32_t index);

/* Whether the fixed arguments of a call have the types of the callee's parameters. */
bool arguments_fit(const Signature *call, const Signature *callee);

/* Whether its result or effect depends on which threads run it together. */
static inline bool is_convergent(const Instruction *instruction)
{
    return (instruction->opcode == OP_CALL || opcode_is(instruction->opcode, HAS_EFFECTS)) &&
           (instruction->flags & CONVERGENT);
}

/* False for a `noduplicate` call, and for inline assembly that defines a label outside braces. */
bool may_inline(const Function *function, const Instruction *instruction);

/* Whether one function may hold it twice. That also rules out assembly that declares a name, or has
 * an unpaired brace. */
bool may_duplicate(const Function *function, const Instruction *instruction);

#endif
