#include "ir/calls.h"

SymbolId symbol_reference(const Symbol *symbol, uint32_t index)
{
    if (symbol->kind == SYMBOL_ALIAS)
        return index == 0 ? symbol->alias.target : NO_SYMBOL;
    if (symbol->kind == SYMBOL_FUNCTION)
        return index < symbol->function.references.count ? symbol->function.references.items[index]
                                                         : NO_SYMBOL;
    const Initializer *initializer = &symbol->variable.initializer;
    return index < initializer->relocation_count ? initializer->relocations[index].symbol
                                                 : NO_SYMBOL;
}

bool arguments_fit(const Signature *call, const Signature *callee)
{
    if (call->fixed_count != callee->count)
        return false;
    EACH(index, callee->count)
        if (call->parameters[index].type != callee->parameters[index].type)
            return false;
    return true;
}

bool may_inline(const Function *function, const Instruction *instruction)
{
    if (instruction->opcode != OP_CALL && instruction->opcode != OP_ASM)
        return true;
    return instruction->detail != NO_DUPLICATE &&
           (instruction->opcode == OP_CALL ||
            !function->assemblies.items[instruction->c].defines_label);
}

bool may_duplicate(const Function *function, const Instruction *instruction)
{
    const Assembly *assembly =
        instruction->opcode == OP_ASM ? &function->assemblies.items[instruction->c] : NULL;
    return may_inline(function, instruction) &&
           !(assembly && (assembly->declares_name || assembly->has_unpaired_brace));
}
