/* Questions about instructions that touch memory, before legalisation. */
#ifndef PTXC_IR_MEMORY_ACCESS_H
#define PTXC_IR_MEMORY_ACCESS_H

#include "ir/constant.h"

#define UNKNOWN_SIZE UINT64_MAX

static inline bool opcode_is_copy(Opcode opcode)
{
    return opcode == OP_MEMCPY || opcode == OP_MEMMOVE;
}

static inline bool opcode_is_lifetime_marker(Opcode opcode)
{
    return opcode == OP_LIFETIME_START || opcode == OP_LIFETIME_END;
}

/* It informs the optimiser, and does nothing when the program runs. */
static inline bool opcode_is_marker(Opcode opcode)
{
    return opcode_is_lifetime_marker(opcode) || opcode == OP_ASSUME;
}

/* A load or store that is neither volatile nor atomic. */
static inline bool is_simple_load_or_store(const Instruction *instruction)
{
    return (instruction->opcode == OP_LOAD || instruction->opcode == OP_STORE) &&
           access_is_simple(instruction->access);
}

/* The same, or such a copy or fill. */
static inline bool is_simple_access(const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    return (opcode == OP_LOAD || opcode == OP_STORE || opcode_is_copy(opcode) ||
            opcode == OP_MEMSET) &&
           access_is_simple(instruction->access);
}

/* Whether what follows the instruction in its block might never run. */
static inline bool may_stop_thread(const Instruction *instruction)
{
    return instruction_has_effect(instruction) &&
           !opcode_is(instruction->opcode, ACCESSES | ENDS_BLOCK) &&
           !opcode_is_marker(instruction->opcode);
}

/* Of a load or store. */
static inline Type accessed_type(const Body *body, const Instruction *access)
{
    return access->opcode == OP_LOAD ? access->type : type_of(body, access->b);
}

/* The bytes that a load, store, copy or fill touches; UNKNOWN_SIZE if that is not a constant. */
static inline uint64_t access_size(const Types *types, const Body *body, const Instruction *access)
{
    uint64_t size = UNKNOWN_SIZE;
    if (access->opcode == OP_LOAD || access->opcode == OP_STORE)
        return type_store_size(types, accessed_type(body, access));
    constant_read(body, access->c, &size);
    return size;
}

/* Whether the access, through this pointer of its own, touches the whole of an alloca. */
static inline bool covers_alloca(const Types *types, const Body *body, const Instruction *access,
                                 Value pointer)
{
    uint64_t size;
    return opcode_of(body, pointer) == OP_ALLOCA &&
           constant_read(body, at(body, pointer)->a, &size) &&
           access_size(types, body, access) == size;
}

/* An alloca that gets a fixed place in the frame. */
static inline bool is_static_alloca(const Instruction *instruction, BlockId block)
{
    return instruction->opcode == OP_ALLOCA && block == ENTRY_BLOCK &&
           value_is_constant(instruction->a);
}

#endif
