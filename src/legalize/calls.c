/* Arguments, results and calls, as loads and stores of the slots that ir/abi.h lays out. */
#include "ir/abi.h"
#include "legalize/legalizer.h"

enum { LONGEST_TRACE = 64 };

static Value load_slot(Legalizer *pass, SlotKind kind, uint32_t index, Slot slot, Type type)
{
    Memory memory = slot_memory(pass, kind, index, slot.align);
    type = type_without_pointers(pass->types, type);
    if (slot.scalar == TYPE_VOID || !type_is_integer(type))
        return load(pass, memory, type);
    return resize(pass, OP_ZEXT, type, load(pass, memory, slot.scalar));
}

static void store_slot(Legalizer *pass, SlotKind kind, uint32_t index, Slot slot, uint32_t passing,
                       Value value)
{
    if (slot.scalar != TYPE_VOID && type_is_integer(type_here(pass, value)))
        value = resize(pass, passing & PASS_SIGN_EXTENDED ? OP_SEXT : OP_ZEXT, slot.scalar, value);
    store(pass, slot_memory(pass, kind, index, slot.align), value);
}

static uint32_t pointee_align(const Legalizer *pass, const Parameter *parameter)
{
    return parameter->align ? parameter->align : type_align(pass->types, parameter->pointee);
}

OUT_OF_LINE Value translate_argument(Legalizer *pass, const Instruction *source)
{
    const Symbol *symbol = pass->function->symbol;
    const Parameter *parameter = &symbol->function.signature.parameters[source->a];
    Slot slot = abi_slot(pass->types, parameter, symbol_is_kernel(symbol));
    if (!(parameter->passing & PASS_BY_VALUE))
        return load_slot(pass, SLOT_PARAMETER, source->a, slot, source->type);

    Memory memory = slot_memory(pass, SLOT_PARAMETER, source->a, slot.align);
    uint32_t space = type_address_space(source->type);
    if (abi_is_underaligned(pass->types, parameter))
        pass->parameter_align = min_u32(pass->parameter_align, slot.align);
    bool stays =
        space == memory.access.space ||
        (symbol_is_kernel(symbol) && (parameter->passing & PASS_GRID_CONSTANT) &&
         target_try_raising(pass->target, pass->target->spec->features[FEATURE_PARAMETER_ADDRESS]));
    if (slot.size == 0 && space == memory.access.space)
        return number(pass, type_here(pass, memory.address), 0);
    if (!stays || slot.size == 0) {
        uint32_t align = max_u32(slot.align, pointee_align(pass, parameter));
        Memory copy = frame_memory(pass, reserve_frame(pass, slot.size, align), align);
        copy_unrolled(pass, copy, memory, slot.size);
        pass->has_copied_argument = true;
        return stack_address_in(pass, copy.address, space);
    }
    return cast_address(pass, memory.address, memory.access.space, space);
}

/* The pointer may be into the argument's copy on the stack, which has the same offsets. */
Value cast_to_parameter(Legalizer *pass, Value old_pointer)
{
    const Body *old = pass->rewriter.old;
    const Signature *signature = &pass->function->symbol->function.signature;
    uint32_t space = target_space(pass->target, SPACE_PARAMETER);
    Value pointer = source_value(pass, old_pointer);
    Value base = old_pointer;
    for (uint32_t step = 0; step < LONGEST_TRACE && opcode_of(old, base) == OP_PTRADD; step++)
        base = at(old, base)->a;
    const Instruction *argument = at(old, base);
    if (argument->opcode == OP_ARGUMENT &&
        (signature->parameters[argument->a].passing & PASS_BY_VALUE)) {
        Value offset = binary(pass, OP_SUB, pointer, source_value(pass, base));
        offset = resize(pass, OP_SEXT, address_type(pass, space), offset);
        return binary(pass, OP_ADD, slot_memory(pass, SLOT_PARAMETER, argument->a, 1).address,
                      offset);
    }
    if (pass->has_copied_argument)
        FAIL(pass, "a cast to the parameter space must be of a by-value argument plus an offset");
    return cast_address(pass, pointer, type_address_space(type_of(old, old_pointer)), space);
}

void store_result(Legalizer *pass, Value value)
{
    const Symbol *symbol = pass->function->symbol;
    const Parameter *result = &symbol->function.signature.result;
    if (symbol_is_kernel(symbol))
        FAIL(pass, "a kernel cannot return a value");
    store_slot(pass, SLOT_RESULT, 0, abi_slot(pass->types, result, false), result->passing, value);
}

/* An argument's value or, if it is passed by value, the memory that holds it. */
typedef struct {
    Value value;
    Memory memory;
} Argument;

static Type passed_type(const Parameter *parameter)
{
    return parameter->passing & PASS_BY_VALUE ? parameter->pointee : parameter->type;
}

static Argument translate_passed(Legalizer *pass, const Parameter *parameter, Value old)
{
    if (parameter->passing & PASS_BY_VALUE)
        return (Argument){
            .memory = source_memory(pass, old, pointee_align(pass, parameter), (Access){0})};
    return (Argument){.value = source_value(pass, old)};
}

/* Puts the variable arguments in the frame, and returns their generic address. */
static Value spill_variable_arguments(Legalizer *pass, const Signature *call,
                                      const Argument *arguments)
{
    uint32_t generic = target_space(pass->target, SPACE_GENERIC);
    uint64_t size = 0;
    uint32_t align = 1;
    for (uint32_t index = call->fixed_count; index < call->count; index++) {
        Type type = passed_type(&call->parameters[index]);
        size = min_u64(align_up(size, type_align(pass->types, type)) + type_size(pass->types, type),
                       UINT32_MAX);
        align = max_u32(align, type_align(pass->types, type));
    }
    if (size == 0)
        return number(pass, address_type(pass, generic), 0);
    if (size > pass->variadic_size || align > pass->variadic_align) {
        pass->variadic_offset = reserve_frame(pass, size, align);
        pass->variadic_size = (uint32_t)size;
        pass->variadic_align = align;
    }
    Memory area = frame_memory(pass, pass->variadic_offset, align);
    uint64_t offset = 0;
    for (uint32_t index = call->fixed_count; index < call->count; index++) {
        Type type = passed_type(&call->parameters[index]);
        offset = align_up(offset, type_align(pass->types, type));
        Memory place = memory_at(pass, area, offset);
        if (arguments[index].value != NO_VALUE)
            store(pass, place, arguments[index].value);
        else
            copy_unrolled(pass, place, arguments[index].memory, type_size(pass->types, type));
        offset += type_size(pass->types, type);
    }
    return cast_address(pass, area.address, area.access.space, generic);
}

static Value build_call(Legalizer *pass, Instruction call, Value callee, const Argument *arguments)
{
    Builder *builder = pass->builder;
    Signature signature = pass->function->calls.items[call.c];
    Value rest =
        signature.is_variadic ? spill_variable_arguments(pass, &signature, arguments) : NO_VALUE;
    build_exactly(builder, (Instruction){.opcode = OP_CALL_START, .c = call.c});
    EACH(index, abi_slot_count(&signature)) {
        Slot slot = abi_parameter_slot(pass->types, &signature, index, false);
        if (index == signature.fixed_count)
            store_slot(pass, SLOT_CALL_ARGUMENT, index, slot, 0, rest);
        else if (arguments[index].value != NO_VALUE)
            store_slot(pass, SLOT_CALL_ARGUMENT, index, slot, signature.parameters[index].passing,
                       arguments[index].value);
        else
            copy_unrolled(pass, slot_memory(pass, SLOT_CALL_ARGUMENT, index, slot.align),
                          arguments[index].memory, slot.size);
    }
    build_list(builder, (Instruction){.opcode = OP_CALL, .flags = call.flags, .c = call.c}, &callee,
               1);
    Value result = NO_VALUE;
    if (call.type != TYPE_VOID)
        result = load_slot(pass, SLOT_CALL_RESULT, 0,
                           abi_slot(pass->types, &signature.result, false), call.type);
    build_exactly(builder, (Instruction){.opcode = OP_CALL_END, .c = call.c});
    return result;
}

static Value translate_callee(Legalizer *pass, Value old)
{
    const Module *module = pass->function->module;
    const Instruction *callee = at(pass->rewriter.old, old);
    int64_t offset = (int64_t)constant_payload(callee);
    if (callee->opcode == OP_ADDRESS &&
        module_symbol(module, module_resolve(module, callee->c, &offset))->kind ==
            SYMBOL_FUNCTION &&
        offset == 0)
        return constant_address(pass->function, type_without_pointers(pass->types, callee->type),
                                callee->c, 0);
    Value address = source_value(pass, old);
    return value_is_constant(address) ? move_to_register(pass, address) : address;
}

Value translate_call(Legalizer *pass, const Instruction *source)
{
    Values operands = operands_of(pass->rewriter.old, source);
    const Signature *signature = &pass->function->calls.items[source->c];
    Value callee = translate_callee(pass, operands.items[0]);
    Argument *arguments = NEW_UNSET(pass->scratch, Argument, signature->count);
    EACH(index, signature->count)
        arguments[index] =
            translate_passed(pass, &signature->parameters[index], operands.items[index + 1]);
    return build_call(pass, *source, callee, arguments);
}

Value call_routine(Legalizer *pass, Instruction instruction, SpecString routine)
{
    Function *function = pass->function;
    uint32_t count = OPCODE_INFO[instruction.opcode].operands;
    Signature signature = {.result.type = instruction.type,
                           .parameters = NEW(function->arena, Parameter, count),
                           .count = count,
                           .fixed_count = count};
    Type address = type_pointer(target_space(pass->target, SPACE_GENERIC));
    Value operands[4] = {constant_intern(
        function, (Instruction){.opcode = OP_ROUTINE, .type = address, .c = routine})};
    Argument arguments[3] = {0};
    EACH(index, count) {
        arguments[index].value = instruction.operands[index];
        signature.parameters[index].type = type_here(pass, instruction.operands[index]);
    }
    Instruction call = {.opcode = OP_CALL, .type = instruction.type, .c = function->calls.count};
    PUSH(function->arena, function->calls, signature);
    if (!pass->options.keeps_interfaces)
        return build_call(pass, call, operands[0], arguments);
    EACH(index, count)
        operands[index + 1] =
            to_interface(pass, arguments[index].value, signature.parameters[index].type);
    return from_interface(pass, build_list(pass->builder, call, operands, count + 1));
}

Value translate_variadic(Legalizer *pass, const Instruction *source)
{
    uint32_t generic = target_space(pass->target, SPACE_GENERIC);
    Type pointer = type_pointer(generic);
    Memory list = source_memory(pass, source->a, type_align(pass->types, pointer), (Access){0});
    if (source->opcode == OP_VA_START) {
        const Symbol *symbol = pass->function->symbol;
        const Signature *own = &symbol->function.signature;
        if (!own->is_variadic)
            FAIL(pass, "va_start in a function that takes no variable arguments");
        Slot slot =
            abi_parameter_slot(pass->types, own, own->fixed_count, symbol_is_kernel(symbol));
        store(pass, list, load_slot(pass, SLOT_PARAMETER, own->fixed_count, slot, pointer));
        return NO_VALUE;
    }
    uint32_t align = type_align(pass->types, source->type);
    Value next =
        binary_with(pass, OP_ADD, load(pass, list, address_type(pass, generic)), align - 1);
    Memory argument = {binary_with(pass, OP_AND, next, -(int64_t)align), align,
                       .flags = access_flags_in(generic)};
    store(pass, list, memory_at(pass, argument, type_size(pass->types, source->type)).address);
    return load(pass, argument, type_without_pointers(pass->types, source->type));
}
