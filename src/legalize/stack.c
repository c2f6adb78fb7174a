/* The stack: fixed allocas share one frame, and the others move the stack pointer. */
#include "ir/calls.h"
#include "legalize/legalizer.h"

enum { STACK_ALIGN = 8 };

Memory slot_memory(Legalizer *pass, SlotKind kind, uint32_t index, uint32_t align)
{
    uint32_t space = target_space(pass->target, kind == SLOT_FRAME ? SPACE_LOCAL : SPACE_PARAMETER);
    Type type = address_type(pass, space);
    Value slot = constant_intern(
        pass->function,
        (Instruction){.opcode = OP_SLOT, .detail = (uint8_t)kind, .type = type, .c = index});
    return (Memory){move_to_register(pass, slot), align, .flags = access_flags_in(space)};
}

uint32_t reserve_frame(Legalizer *pass, uint64_t size, uint64_t align)
{
    Function *function = pass->function;
    uint64_t offset = align_up(function->frame_size, align);
    if (align > LIMIT_FRAME_BYTES || size > LIMIT_FRAME_BYTES || offset + size > LIMIT_FRAME_BYTES)
        FAIL(pass, "this takes the function's stack past the limit of %d bytes", LIMIT_FRAME_BYTES);
    /* Even an empty object has an address of its own. */
    function->frame_size = (uint32_t)offset + max_u32((uint32_t)size, 1);
    function->frame_align = max_u32(function->frame_align, (uint32_t)align);
    return (uint32_t)offset;
}

Memory frame_memory(Legalizer *pass, uint32_t offset, uint32_t align)
{
    return memory_at(pass, slot_memory(pass, SLOT_FRAME, 0, align), offset);
}

int64_t split_frame_address(Legalizer *pass, Value *address)
{
    const Instruction *sum = at(pass->body, *address);
    uint64_t offset = 0;
    Value base =
        sum->opcode == OP_ADD && constant_read(pass->body, sum->b, &offset) ? sum->a : *address;
    const Instruction *move = at(pass->body, base);
    if (move->opcode != OP_MOVE || opcode_of(pass->body, move->a) != OP_SLOT ||
        at(pass->body, move->a)->detail != SLOT_FRAME || offset > LIMIT_FRAME_BYTES)
        return 0;
    /* In a device function, ptxas may move the frame's generic addresses to uniform registers, and
     * then never sets those. The magnitude changes nothing, and has no uniform instruction. */
    *address = is_only_launched(pass->function)
                   ? base
                   : unary(pass, OP_ABS, resize(pass, OP_ZEXT, TYPE_I32, base));
    return (int64_t)offset;
}

Value stack_address_in(Legalizer *pass, Value address, uint32_t space)
{
    uint32_t local = target_space(pass->target, SPACE_LOCAL);
    if (space != local && space != target_space(pass->target, SPACE_GENERIC))
        FAIL(pass, "the stack has no addresses in space %u", space);
    return cast_address(pass, address, local, space);
}

static Value move_stack(Legalizer *pass, Instruction instruction)
{
    if (!find_action(pass, &instruction, instruction.type))
        refuse(pass, &instruction);
    return build_exactly(pass->builder, instruction);
}

static Value allocate(Legalizer *pass, const Instruction *source, Type address)
{
    uint64_t align = instruction_align(source);
    uint64_t size = 0;
    if (pass->is_in_prologue && constant_read_small(pass->rewriter.old, source->a, &size)) {
        uint32_t offset = reserve_frame(pass, size, align);
        return frame_memory(pass, offset, (uint32_t)align).address;
    }
    align = align < STACK_ALIGN ? STACK_ALIGN : align;
    Value bytes = resize(pass, OP_ZEXT, address, source_value(pass, source->a));
    bytes =
        binary_with(pass, OP_AND, binary_with(pass, OP_ADD, bytes, STACK_ALIGN - 1), -STACK_ALIGN);
    return move_stack(pass, (Instruction){.opcode = OP_ALLOCA,
                                          .detail = align_detail(align),
                                          .type = address,
                                          .a = bytes,
                                          .b = number(pass, TYPE_I32, (int64_t)align)});
}

Value translate_stack(Legalizer *pass, const Instruction *source)
{
    uint32_t local = target_space(pass->target, SPACE_LOCAL);
    Type type = address_type(pass, local);
    if (source->opcode == OP_STACK_RESTORE) {
        uint32_t space = type_address_space(type_of(pass->rewriter.old, source->a));
        Value saved = cast_address(pass, source_value(pass, source->a), space, local);
        return move_stack(pass, (Instruction){.opcode = OP_STACK_RESTORE, .a = saved});
    }
    Value address = source->opcode == OP_ALLOCA
                        ? allocate(pass, source, type)
                        : move_stack(pass, (Instruction){.opcode = OP_STACK_SAVE, .type = type});
    return stack_address_in(pass, address, type_address_space(source->type));
}
