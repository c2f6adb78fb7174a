#include "rewrite/constant_loads.h"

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

Value fold_constant_load(Function *function, Value pointer, Type type)
{
    const Symbol *symbol = constant_variable(function, pointer);
    if (!symbol || type_is_aggregate(type) || type_is_vector(type))
        return NO_VALUE;
    const Initializer *initializer = &symbol->variable.initializer;
    uint64_t offset = constant_payload(at(&function->body, pointer));
    uint64_t size = type_store_size(function->types, type);
    uint64_t limit = type_size(function->types, symbol->variable.type);
    if (size > sizeof(uint64_t) || offset > limit || size > limit - offset)
        return NO_VALUE;
    const Relocation *relocation = relocation_from(initializer, offset);
    if (relocation && relocation->offset < offset + size) {
        bool is_exact = relocation->offset == offset && relocation->size == size &&
                        type == type_pointer(relocation->space);
        return is_exact ? constant_address(function, type, relocation->symbol, relocation->addend)
                        : NO_VALUE;
    }
    uint64_t bits = 0;
    EACH(index, initializer->bytes ? size : 0)
        bits |= (uint64_t)initializer->bytes[offset + index] << 8 * index;
    return constant_bits(function, type, bits);
}
