#include "opt/loads.h"

#include "ir/cfg.h"

void known_memory_enter(KnownMemory *memory, const Body *old, BlockId block)
{
    if (block_at(old, block)->is_loop_header || block_at(old, block)->is_irreducible)
        memory->count = 0;
    while (memory->count && !dominates(old, memory->contents[memory->count - 1].block, block))
        memory->count--;
}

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

static Value read_constant(Function *function, const Extent *extent, Type type)
{
    const Symbol *symbol = constant_variable(function, extent->base);
    if (!symbol || type_is_aggregate(type) || type_is_vector(type) || extent->size > 8 ||
        extent->offset < 0 || constant_payload(at(&function->body, extent->base)) != 0)
        return NO_VALUE;
    const Initializer *initializer = &symbol->variable.initializer;
    uint64_t offset = (uint64_t)extent->offset;
    if (offset + extent->size > type_size(function->types, symbol->variable.type))
        return NO_VALUE;
    const Relocation *relocation = relocation_from(initializer, offset);
    if (relocation && relocation->offset < offset + extent->size) {
        bool is_exact = relocation->offset == offset && relocation->size == extent->size &&
                        type == type_pointer(relocation->space);
        return is_exact ? constant_address(function, type, relocation->symbol, relocation->addend)
                        : NO_VALUE;
    }
    uint64_t bits = 0;
    EACH(index, initializer->bytes ? extent->size : 0)
        bits |= (uint64_t)initializer->bytes[offset + index] << 8 * index;
    return constant_bits(function, type, bits);
}

static Value recall(const KnownMemory *memory, const Body *body, const Extent *extent, Type type)
{
    EACH(index, memory->count) {
        const Remembered *known = &memory->contents[index];
        if (known->extent.base == extent->base && known->extent.offset == extent->offset &&
            type_of(body, known->value) == type)
            return known->value;
    }
    return NO_VALUE;
}

static void forget(KnownMemory *memory, const Function *function, const Target *target,
                   const Extent *written)
{
    uint32_t kept = 0;
    EACH(index, memory->count) {
        if (!may_overlap(function, target, &memory->contents[index].extent, written))
            memory->contents[kept++] = memory->contents[index];
    }
    memory->count = kept;
}

static void remember(KnownMemory *memory, Remembered known)
{
    if (memory->count == MOST_REMEMBERED)
        memmove(memory->contents, memory->contents + 1, --memory->count * sizeof(Remembered));
    memory->contents[memory->count++] = known;
}

Value build_known_access(KnownMemory *memory, Builder *builder, const Target *target,
                         Instruction access, BlockId block)
{
    Extent extent = extent_of(builder->function, &access);
    if (access.opcode == OP_STORE) {
        forget(memory, builder->function, target, &extent);
        remember(memory, (Remembered){extent, access.b, block});
        return build(builder, access);
    }
    Value value = read_constant(builder->function, &extent, access.type);
    if (!value)
        value = recall(memory, builder->body, &extent, access.type);
    if (!value) {
        value = build(builder, access);
        remember(memory, (Remembered){extent, value, block});
    }
    return value;
}
