/* Runs the threads of one block in turn.
 *
 * A thread runs until it waits for others or touches memory in a way that others may be waiting
 * for. There is no time slice, so the order does not depend on how many instructions a compiler
 * chose, and two compilers' code for one kernel meets its atomics in the same order. */
#include "machine.h"

#include <inttypes.h>
#include <string.h>

static void run_thread(Thread *thread)
{
    Machine *machine = thread->machine;
    uint64_t step_limit = machine->launch->step_limit;
    machine->running = thread;
    while (thread->state == RUNNING) {
        const Instruction *instruction = thread->current = thread->next++;
        uint64_t *registers = thread->registers;
        if (++machine->steps > step_limit)
            fault("the step limit of %" PRIu64 " instructions is reached", step_limit);
        if (registers[instruction->guard] != instruction->runs_when)
            continue;
        if (!instruction->compute) {
            instruction->execute(thread, instruction);
            continue;
        }
        const Slot *slots = instruction->operands;
        Inputs inputs = {instruction,         instruction->type,   registers[slots[1]],
                         registers[slots[2]], registers[slots[3]], registers[slots[4]]};
        registers[slots[0]] = instruction->compute(&inputs) & instruction->result_mask;
    }
}

/* Returns whether any lane could run. */
static bool run_warp(Thread *warp, unsigned lane_count)
{
    bool progressed = false;
    for (unsigned lane = 0; lane < lane_count; lane++) {
        if (warp[lane].state == YIELDED) {
            warp[lane].state = RUNNING;
            progressed = true;
        }
    }
    if (!progressed)
        return false;
    do {
        for (unsigned lane = 0; lane < lane_count; lane++)
            run_thread(&warp[lane]);
    } while (release_lanes(warp, lane_count));
    return true;
}

static void check_that_all_exited(Machine *machine)
{
    for (uint32_t i = 0; i < machine->thread_count; i++) {
        Thread *thread = machine->running = &machine->threads[i];
        if (thread->state == WAITING_AT_BARRIER)
            fault("missed barrier: only %" PRIu32 " threads reach it",
                  machine->barriers[thread->barrier].arrived);
        if (thread->state != EXITED)
            fault("missed warp operation: not all lanes of 0x%08" PRIx32 " reach it",
                  thread->member_mask);
    }
}

void run_block(Machine *machine, Function *kernel)
{
    memset(machine->barriers, 0, sizeof machine->barriers);
    machine->memory->areas[STATIC_SHARED].epoch++;
    machine->memory->areas[DYNAMIC_SHARED].epoch++;
    for (uint32_t i = 0; i < machine->thread_count; i++) {
        Thread *thread = &machine->threads[i];
        thread->state = YIELDED;
        thread->carry = junk(machine->memory->seed) & 1;
        enter_function(thread, kernel);
    }
    for (bool progressed = true; progressed;) {
        progressed = false;
        for (uint32_t first = 0; first < machine->thread_count; first += WARP_SIZE)
            progressed |= run_warp(&machine->threads[first],
                                   (unsigned)smaller(WARP_SIZE, machine->thread_count - first));
    }
    check_that_all_exited(machine);
    machine->running = NULL;
}
