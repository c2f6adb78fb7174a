/* Builds LLVM's instructions out of ptxc's opcodes. Operands may be forward references. */
#ifndef PTXC_READ_OPERATIONS_H
#define PTXC_READ_OPERATIONS_H

#include "read/reader.h"

static inline Value make_unary(Reader *reader, Opcode opcode, uint16_t flags, Type type, Value a)
{
    return reader_make(
        reader, (Instruction){.opcode = (uint8_t)opcode, .flags = flags, .type = type, .a = a});
}

static inline Value make_binary(Reader *reader, Opcode opcode, uint16_t flags, Type type, Value a,
                                Value b)
{
    return reader_make(
        reader,
        (Instruction){.opcode = (uint8_t)opcode, .flags = flags, .type = type, .a = a, .b = b});
}

/* One of LLVM's binary operators, whose operands both have this type. */
static ALWAYS_INLINE Value make_arithmetic(Reader *reader, Opcode opcode, uint16_t flags, Type type,
                                           Value a, Value b)
{
    Instruction binary = {.opcode = (uint8_t)opcode, .flags = flags, .type = type, .a = a, .b = b};
    return reader_make_checked(reader, binary, type_kind(type) == operand_kind(opcode));
}

/* The result has the type of `a`. */
static inline Value make_like(Reader *reader, Opcode opcode, Value a, Value b)
{
    return make_binary(reader, opcode, 0, reader_type(reader, a), a, b);
}

/* The same, with a number in each lane for `b`. */
static inline Value make_with(Reader *reader, Opcode opcode, Value a, int64_t number)
{
    return make_like(reader, opcode, a,
                     constant_signed(reader->function, reader_type(reader, a), number));
}

Value make_cast(Reader *reader, Opcode opcode, uint16_t flags, Type type, Value value);
Value make_compare(Reader *reader, Opcode opcode, uint16_t flags, uint32_t predicate, Value a,
                   Value b);
Value make_select(Reader *reader, uint16_t flags, Value condition, Value if_true, Value if_false);
Value make_pair(Reader *reader, Value first, Value second);

/* A scalar in each lane of `shape`; any other value as it is. */
Value make_splat(Reader *reader, Type shape, Value value);

/* An integer, or a vector of them, cut or extended to this width. */
Value make_resize(Reader *reader, Opcode extension, uint32_t bits, Value value);

Value make_extract_element(Reader *reader, Value vector, Value index);
Value make_insert_element(Reader *reader, Value vector, Value element, Value index);
Value make_shuffle(Reader *reader, Value first, Value second, Value mask);
Value make_extract_value(Reader *reader, Value aggregate, const uint32_t *path, uint32_t length);
Value make_insert_value(Reader *reader, Value aggregate, Value member, const uint32_t *path,
                        uint32_t length);

Value make_bit_extract(Reader *reader, Type type, Value whole, Value offset);
Value make_bit_insert(Reader *reader, Value whole, Value field, Value offset);

/* An alignment of 0 is not given. `count` is optional. */
Value make_alloca(Reader *reader, Type type, Value count, uint64_t align, uint32_t space);

/* A load, store, atomic update or fence, with its operands and Access filled in. */
Value make_access(Reader *reader, Instruction access, uint64_t align);

/* The same for an atomic access of a vector, of which only each lane need be atomic. */
Value make_elementwise_access(Reader *reader, Instruction access, uint64_t align);

/* Returns the pair of the old value and whether it matched. */
Value make_cmpxchg(Reader *reader, Instruction exchange, Order failure, uint64_t align);

/* PTX has no address of a block, so a small number stands for one, and indirectbr is a switch. A
 * block's `place` counts the blocks that are written before it. */
typedef struct {
    BlockId block;
    uint32_t place;
} Destination;

Value make_block_address(Reader *reader, Type type, uint32_t place);
void make_indirectbr(Reader *reader, Value address, const Destination *destinations,
                     uint32_t count);

/* Nothing on a GPU throws, so an invoke has no edge to its landing pad, and none is reached. */
Value make_landing_pad(Reader *reader, Type type);

/* Fails on a name that the target does not know. */
Scope scope_named(const Reader *reader, String name);

/* !invariant.load, on any value. */
void mark_invariant(Reader *reader, Value value);

/* !ptxc.subnormals, on what became the instructions from `first` up to `end`. The printer writes it
 * for KEEP_SUBNORMALS, which LLVM cannot express. */
void mark_subnormals(Reader *reader, Value first, Value end);

/* The range attribute or metadata on a call's result: from `low` up to, but without, `high`. */
void mark_range(Reader *reader, Value value, uint64_t low, uint64_t high);

#endif
