/* Branches, calls, frames and the stack. */
#include "decoder.h"
#include "machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_LIMIT = 64 << 20, SYSTEM_ARGUMENT_LIMIT = 5 };

/* The detail of a call. An indirect one has no callee, and the address in operand 0. */
typedef struct Call {
    Function *callee;
    Symbols results, arguments;
} Call;

static void branch(Thread *thread, const Instruction *instruction)
{
    thread->next = instruction + instruction->offset;
}

static void decode_branch(Decoder *decoder)
{
    take(decoder, ".uni");
    read_label_operand(decoder);
}

static void branch_by_index(Thread *thread, const Instruction *instruction)
{
    const JumpTable *table = instruction->detail;
    uint64_t index = get(thread, instruction, 0);
    if (!table || index >= table->count)
        fault("out of bounds: brx.idx has no target %" PRIu64, index);
    thread->next = instruction + table->items[index];
}

static void decode_branch_by_index(Decoder *decoder)
{
    read_source(decoder, &type_u32, EXACT);
    decode_branch(decoder);
}

static void place_stack_variables(Thread *thread, const Function *function)
{
    size_t first = thread->stack.regions.count;
    for (size_t i = 0; i < function->stack_variables.count; i++) {
        const Symbol *variable = function->stack_variables.items[i];
        Region *region =
            place_region(thread->machine->memory, &thread->stack, variable->name, variable->size,
                         variable->alignment, thread->frame->bytes + variable->frame_offset);
        region->is_parameter = variable->space == PARAMETER;
    }
    for (size_t i = 0; i < function->patches.count; i++) {
        const Patch *patch = &function->patches.items[i];
        thread->registers[patch->slot] +=
            patch->special ? patch->special(thread, patch->index)
                           : thread->stack.regions.items[first + patch->index].address;
    }
}

/* A GPU needs at least the variables whose address is taken, and a return address for each call. */
static void check_stack(const Thread *thread)
{
    uint64_t limit = thread->machine->launch->stack_limit, used = 0;
    if (!limit)
        return;
    const Frame *frame = thread->frame;
    for (; frame->caller; frame = frame->caller)
        used += sizeof(uint64_t);
    for (size_t i = frame->function->stack_variables.count; i < thread->stack.regions.count; i++)
        used += thread->stack.regions.items[i].size;
    if (used > limit)
        fault("the stack has outgrown its %" PRIu64 " bytes", limit);
}

void enter_function(Thread *thread, Function *function)
{
    decode_function(thread->machine->module, function);
    size_t register_bytes = function->first_registers.count * sizeof(uint64_t);
    size_t size = sizeof(Frame) + register_bytes + function->frame_size;
    uint64_t stack_bytes = size + (thread->frame ? thread->frame->stack_bytes : 0);
    Frame *frame = stack_bytes <= STACK_LIMIT ? malloc(size) : NULL;
    if (!frame)
        fault("stack overflow in %.*s", SPELL(function->name));
    *frame = (Frame){.caller = thread->frame,
                     .function = function,
                     .call = thread->current,
                     .stack_top = thread->stack.next,
                     .stack_bytes = stack_bytes,
                     .bytes = (uint8_t *)frame->registers + register_bytes};
    memcpy(frame->registers, function->first_registers.items, register_bytes);
    memcpy(frame->bytes, function->first_frame, function->frame_size);
    thread->frame = frame;
    thread->registers = frame->registers;
    thread->next = function->instructions.items;
    place_stack_variables(thread, function);
    check_stack(thread);
}

static void leave_function(Thread *thread)
{
    Frame *frame = thread->frame;
    drop_regions_from(&thread->stack, frame->stack_top);
    thread->frame = frame->caller;
    thread->registers = frame->caller ? frame->caller->registers : NULL;
    free(frame);
}

void leave_all_functions(Thread *thread)
{
    while (thread->frame)
        leave_function(thread);
    thread->state = EXITED;
}

static void copy_parameters(Frame *to, const Symbols *to_variables, const Frame *from,
                            const Symbols *from_variables)
{
    for (size_t i = 0; i < to_variables->count; i++)
        memcpy(to->bytes + to_variables->items[i]->frame_offset,
               from->bytes + from_variables->items[i]->frame_offset, to_variables->items[i]->size);
}

void execute_return(Thread *thread, const Instruction *instruction)
{
    (void)instruction;
    Frame *frame = thread->frame;
    if (!frame->caller) {
        leave_all_functions(thread);
        return;
    }
    const Call *call = frame->call->detail;
    copy_parameters(frame->caller, &call->results, frame, &frame->function->results);
    thread->next = frame->call + 1;
    leave_function(thread);
}

/* A GPU lays out both sides of a call by size and alignment, so those must agree. */
static void check_parameters(const Function *callee, const Symbols *given, const Symbols *wanted)
{
    if (given->count != wanted->count)
        fault("the call does not match %.*s: %zu values for %zu", SPELL(callee->name), given->count,
              wanted->count);
    for (size_t i = 0; i < given->count; i++) {
        const Symbol *actual = given->items[i], *formal = wanted->items[i];
        if (actual->size != formal->size || actual->alignment != formal->alignment)
            fault("the call does not match %.*s: %.*s and %.*s differ in size or alignment",
                  SPELL(callee->name), SPELL(actual->name), SPELL(formal->name));
    }
}

static void call_undefined(Thread *thread, const Call *call, const Function *callee)
{
    uint8_t *frame = thread->frame->bytes;
    uint64_t arguments[SYSTEM_ARGUMENT_LIMIT] = {0}, result = 0;
    for (size_t i = 0; i < smaller(call->arguments.count, SYSTEM_ARGUMENT_LIMIT); i++) {
        const Symbol *argument = call->arguments.items[i];
        memcpy(&arguments[i], frame + argument->frame_offset, smaller(argument->size, 8));
    }
    if (!call_system(thread, callee->name, arguments, &result))
        fail(UNSUPPORTED, 0, "%.*s is not defined in the module", SPELL(callee->name));
    if (call->results.count) {
        const Symbol *variable = call->results.items[0];
        memcpy(frame + variable->frame_offset, &result, smaller(variable->size, 8));
    }
}

static void execute_call(Thread *thread, const Instruction *instruction)
{
    const Call *call = instruction->detail;
    uint64_t address = get(thread, instruction, 0);
    Function *callee = call->callee ? call->callee : function_at(thread->machine->module, address);
    if (!callee || callee->is_kernel)
        fault("the call's target is no device function");
    check_parameters(callee, &call->arguments, &callee->parameters);
    check_parameters(callee, &call->results, &callee->results);
    if (!callee->is_defined) {
        call_undefined(thread, call, callee);
        return;
    }
    enter_function(thread, callee);
    copy_parameters(thread->frame, &callee->parameters, thread->frame->caller, &call->arguments);
}

static Symbols read_parameter_list(Decoder *decoder)
{
    Lexer *lexer = &decoder->lexer;
    Symbols list = {0};
    if (!accept(lexer, "("))
        return list;
    while (!accept(lexer, ")")) {
        Symbol *variable = find_symbol(decoder, lexer->token);
        if (!variable || !variable->is_in_frame || variable->space != PARAMETER)
            fail(UNSUPPORTED, lexer->line, "a call's operands must be .param variables");
        APPEND(&decoder->module->pool, list, variable);
        advance(lexer);
        accept(lexer, ",");
    }
    accept(lexer, ",");
    return list;
}

/* call [(results),] target [, (arguments)] [, prototype] */
static void decode_call(Decoder *decoder)
{
    take(decoder, ".uni");
    Call *call = pool_allocate(&decoder->module->pool, sizeof *call);
    decoder->instruction.detail = call;
    call->results = read_parameter_list(decoder);
    const Symbol *target = find_symbol(decoder, decoder->lexer.token);
    call->callee = target ? target->function : NULL;
    read_source(decoder, &type_u32, OR_WIDER);
    call->arguments = read_parameter_list(decoder);
    if (!call->callee)
        expect_name(&decoder->lexer);
}

static void decode_return(Decoder *decoder)
{
    take(decoder, ".uni");
}

static void exit_thread(Thread *thread, const Instruction *instruction)
{
    (void)instruction;
    leave_all_functions(thread);
}

static void trap(Thread *thread, const Instruction *instruction)
{
    (void)thread, (void)instruction;
    fault("trap");
}

static void allocate_on_stack(Thread *thread, const Instruction *instruction)
{
    uint64_t size = get(thread, instruction, 1), alignment = get(thread, instruction, 2);
    if (alignment & (alignment - 1))
        fault("the alignment is not a power of two");
    Region *region = place_region(thread->machine->memory, &thread->stack, text_of("an alloca"),
                                  size, alignment < 8 ? 8 : alignment, NULL);
    put_result(thread, instruction, region->address);
    check_stack(thread);
}

static void decode_alignment(Decoder *decoder)
{
    if (has_operand(decoder))
        read_source(decoder, &type_u32, EXACT);
}

static void save_stack(Thread *thread, const Instruction *instruction)
{
    /* One past the top, so that an empty alloca at the top outlives a restore. */
    put_result(thread, instruction, ++thread->stack.next);
}

static void restore_stack(Thread *thread, const Instruction *instruction)
{
    uint64_t top = get(thread, instruction, 0);
    if (top <= thread->frame->stack_top || top > thread->stack.next)
        fault("stackrestore to 0x%" PRIx64 ", which this frame did not save", top);
    drop_regions_from(&thread->stack, top);
}

static void decode_restore(Decoder *decoder)
{
    read_source(decoder, require_type(decoder, 0), EXACT);
}

const Rule control_rules[] = {
    {"bra", .execute = branch, .decode = decode_branch},
    {"brx.idx", .execute = branch_by_index, .decode = decode_branch_by_index},
    {"call", .execute = execute_call, .decode = decode_call},
    {"ret", .execute = execute_return, .decode = decode_return},
    {"exit", .execute = exit_thread},
    {"trap", .execute = trap},
    {"brkpt", .execute = trap},
    {"alloca", "tt", .execute = allocate_on_stack, .decode = decode_alignment},
    {"stacksave", "t", .execute = save_stack},
    {"stackrestore", .execute = restore_stack, .decode = decode_restore},
    {0},
};
