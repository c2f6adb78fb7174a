/* One launch: checks its shape, lays out its arguments, and runs its blocks one after another. */
#include "machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREAD_LIMIT = 1024, SHARED_LIMIT = 228 << 10, BUFFER_ALIGNMENT = 256, NAME_SIZE = 48 };

static uint64_t check_shape(const Launch *launch, const Function *kernel)
{
    uint64_t threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (!launch->grid[axis] || !launch->block[axis] || launch->block[axis] > THREAD_LIMIT)
            fault("the launch has an impossible shape");
        if (kernel->required_block[axis] && kernel->required_block[axis] != launch->block[axis])
            fault("the block does not have the shape that .reqntid demands");
        threads *= launch->block[axis];
    }
    if (threads > THREAD_LIMIT || (kernel->thread_limit && threads > kernel->thread_limit))
        fault("the block has too many threads");
    if (launch->shared_bytes > SHARED_LIMIT)
        fault("the launch asks for too much shared memory");
    return threads;
}

static uint64_t place_buffer(Machine *machine, const Pointer *pointer, size_t argument)
{
    char *name = pool_allocate(&machine->pool, NAME_SIZE);
    snprintf(name, NAME_SIZE, "the buffer of argument %zu", argument);
    return place_region(machine->memory, &machine->memory->areas[BUFFERS], text_of(name),
                        pointer->size, BUFFER_ALIGNMENT, pointer->bytes)
        ->address;
}

/* Like the driver, this reads as many bytes of an argument as the parameter has. */
static void place_argument(Machine *machine, Symbol *parameter, size_t number)
{
    const Argument *argument = &machine->launch->arguments.items[number];
    Memory *memory = machine->memory;
    uint64_t address_size = memory->address_bits / 8;
    bool is_bare_address = !argument->size && argument->pointers.count;
    uint64_t size = is_bare_address ? address_size : argument->size;
    if (size < parameter->size)
        fault("argument %zu has %" PRIu64 " bytes, but %.*s has %" PRIu64, number, size,
              SPELL(parameter->name), parameter->size);
    uint8_t *bytes = pool_allocate(&machine->pool, size);
    memcpy(bytes, argument->bytes, argument->size);
    for (size_t i = 0; i < argument->pointers.count; i++) {
        const Pointer *pointer = &argument->pointers.items[i];
        if (pointer->offset > size || address_size > size - pointer->offset)
            fault("an address does not fit in argument %zu", number);
        uint64_t address = place_buffer(machine, pointer, number);
        memcpy(bytes + pointer->offset, &address, address_size);
    }
    /* The same in every launch, as the decoded kernel relies on. */
    parameter->address = place_region(memory, &memory->areas[KERNEL_PARAMETERS], parameter->name,
                                      parameter->size, parameter->alignment, bytes)
                             ->address;
}

static void reset_variables(Machine *machine)
{
    Area *areas = machine->memory->areas;
    areas[GLOBAL_VARIABLES].epoch++;
    Region *dynamic = &areas[DYNAMIC_SHARED].regions.items[0];
    free(dynamic->bytes);
    dynamic->bytes = NULL;
    dynamic->size = machine->launch->shared_bytes;
}

static void run_grid(void *context)
{
    Machine *machine = context;
    const Launch *launch = machine->launch;
    Function *kernel = function_named(machine->module, launch->kernel);
    if (!kernel || !kernel->is_kernel || !kernel->is_defined)
        fault("the module has no kernel %.*s", SPELL(launch->kernel));
    uint64_t thread_count = check_shape(launch, kernel);
    if (launch->arguments.count != kernel->parameters.count)
        fault("%.*s takes %zu arguments, not %zu", SPELL(kernel->name), kernel->parameters.count,
              launch->arguments.count);
    for (size_t i = 0; i < kernel->parameters.count; i++)
        place_argument(machine, kernel->parameters.items[i], i);
    reset_variables(machine);

    machine->thread_count = (uint32_t)thread_count;
    machine->threads = pool_allocate(&machine->pool, thread_count * sizeof(Thread));
    for (uint32_t i = 0; i < thread_count; i++)
        machine->threads[i] =
            (Thread){.machine = machine, .number = i, .stack = machine->memory->areas[STACK]};
    uint64_t *index = machine->block_index;
    for (index[2] = 0; index[2] < launch->grid[2]; index[2]++)
        for (index[1] = 0; index[1] < launch->grid[1]; index[1]++)
            for (index[0] = 0; index[0] < launch->grid[0]; index[0]++)
                run_block(machine, kernel);
}

/* Blames the running thread and its instruction. */
static void blame(const Machine *machine, Failure *failure)
{
    const Thread *thread = machine->running;
    if (!thread || !thread->current)
        return;
    if (!failure->line)
        failure->line = thread->current->line;
    size_t length = strlen(failure->message);
    const uint64_t *block = machine->block_index;
    snprintf(failure->message + length, sizeof failure->message - length,
             " (thread %" PRIu32 " of block %" PRIu64 ",%" PRIu64 ",%" PRIu64 ")", thread->number,
             block[0], block[1], block[2]);
}

bool run_launch(Machine *machine, Failure *failure)
{
    bool finished = attempt(run_grid, machine, failure);
    if (!finished)
        blame(machine, failure);
    for (uint32_t i = 0; i < machine->thread_count; i++)
        leave_all_functions(&machine->threads[i]);
    static const AreaName transient[] = {KERNEL_PARAMETERS, BUFFERS, HEAP};
    for (size_t i = 0; i < COUNT_OF(transient); i++) {
        Area *area = &machine->memory->areas[transient[i]];
        drop_regions_from(area, area->start);
    }
    return finished;
}
