#include "rewrite/constant_loads.h"

enum { MOST_FOLDED_BYTES = 256, WIDEST_SCALAR = 32 };

static const Symbol *constant_variable(const Function *function, Value pointer)
{
    const Instruction *address = at(&function->body, pointer);
    if (address->opcode != OP_ADDRESS)
        return NULL;
    const Symbol *symbol = module_symbol(function->module, address->c);
    bool is_final = symbol->kind == SYMBOL_VARIABLE && symbol->is_defined &&
                    !symbol_is_replaceable(symbol) &&
                    (symbol->attributes & (VARIABLE_CONSTANT | VARIABLE_EXTERNALLY_INITIALIZED)) ==
                        VARIABLE_CONSTANT;
    return is_final ? symbol : NULL;
}

/* The first relocation that ends after the offset, or NULL. */
static const Relocation *relocation_from(const Initializer *initializer, uint64_t offset)
{
    uint32_t low = 0, high = initializer->relocation_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (initializer->relocations[middle].offset + initializer->relocations[middle].size <=
            offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < initializer->relocation_count ? &initializer->relocations[low] : NULL;
}

static Value read_scalar(Function *function, const Initializer *initializer, uint64_t offset,
                         Type type)
{
    uint64_t size = type_store_size(function->types, type);
    const Relocation *relocation = relocation_from(initializer, offset);
    if (relocation && relocation->offset < offset + size) {
        bool is_exact = relocation->offset == offset && relocation->size == size &&
                        type == type_pointer(relocation->space);
        return is_exact ? constant_address(function, type, relocation->symbol, relocation->addend)
                        : NO_VALUE;
    }
    if (size > WIDEST_SCALAR)
        return NO_VALUE;
    uint64_t words[WIDEST_SCALAR / 8] = {0};
    EACH(index, initializer->bytes ? size : 0)
        words[index / 8] |= (uint64_t)initializer->bytes[offset + index] << index % 8 * 8;
    return constant_words(function, type, words, COUNT_OF(words));
}

/* The recursion is as deep as the type, which has a limit. */
static Value read_value(Function *function, const Initializer *initializer, uint64_t offset,
                        Type type)
{
    const Types *types = function->types;
    if (!type_is_aggregate(type) && !type_is_vector(type))
        return read_scalar(function, initializer, offset, type);
    if (type_store_size(types, type) == 0 ||
        (type_is_vector(type) && type_element_bits(type_without_pointers(types, type)) % 8 != 0))
        return NO_VALUE;
    uint32_t count = (uint32_t)type_member_count(types, type);
    Value *members = NEW_UNSET(function->scratch, Value, count);
    EACH(index, count) {
        members[index] =
            read_value(function, initializer, offset + type_member_offset(types, type, index),
                       type_member(types, type, index));
        if (!members[index])
            return NO_VALUE;
    }
    return constant_composite(function, type, members, count);
}

Value fold_constant_load(Function *function, Value pointer, Type type)
{
    const Symbol *symbol = constant_variable(function, pointer);
    if (!symbol)
        return NO_VALUE;
    uint64_t offset = constant_payload(at(&function->body, pointer));
    uint64_t size = type_store_size(function->types, type);
    uint64_t limit = type_size(function->types, symbol->variable.type);
    if (size > MOST_FOLDED_BYTES || offset > limit || size > limit - offset)
        return NO_VALUE;
    return read_value(function, &symbol->variable.initializer, offset, type);
}
