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

/* A label is a name and one colon. Braces give it a scope of its own, and the colon in a label that
 * ends in ${:uid} follows a brace. */
static bool defines_label(String text)
{
    const char *end = text.data + text.length, *counted = text.data;
    uint32_t depth = 0;
    for (const char *colon = text.data; (colon = memchr(colon, ':', (size_t)(end - colon)));
         colon++) {
        if (colon == text.data || colon[-1] == ':' || colon[-1] == '}' ||
            (colon + 1 < end && colon[1] == ':'))
            continue;
        for (; counted < colon; counted++)
            depth += (uint32_t)(*counted == '{') - (*counted == '}' && depth > 0);
        if (depth == 0)
            return true;
    }
    return false;
}

bool declares_name(String text)
{
    static const char UNIQUE[] = "${:uid}";
    uint32_t depth = 0;
    bool starts_statement = true, is_declaration = false;
    EACH(index, text.length) {
        char letter = text.data[index];
        if (letter == ';' && is_declaration)
            return true;
        if (letter == '$' && text.length - index >= sizeof UNIQUE - 1 &&
            memcmp(text.data + index, UNIQUE, sizeof UNIQUE - 1) == 0)
            is_declaration = false;
        is_declaration |= letter == '.' && starts_statement && depth == 0;
        depth += (uint32_t)(letter == '{') - (letter == '}' && depth > 0);
        if (letter != ' ' && letter != '\t')
            starts_statement = letter == ';' || letter == '\n';
    }
    return false;
}

bool may_inline(const Function *function, const Instruction *instruction)
{
    if (instruction->opcode != OP_CALL && instruction->opcode != OP_ASM)
        return true;
    return instruction->detail != NO_DUPLICATE &&
           (instruction->opcode == OP_CALL ||
            function->assemblies.items[instruction->c].text.length == 0 ||
            !defines_label(function->assemblies.items[instruction->c].text));
}

bool may_duplicate(const Function *function, const Instruction *instruction)
{
    return may_inline(function, instruction) &&
           (instruction->opcode != OP_ASM ||
            !declares_name(function->assemblies.items[instruction->c].text));
}
