/* Runs a job on each of many functions. Functions share nothing that changes, so threads need only
 * a counter to take the next one by. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <unistd.h>

#include "base/thread.h"
#include "driver/compilation.h"

/* Starting a thread, with its memory, takes as long as compiling about 1,500 instructions. */
enum { INSTRUCTIONS_PER_THREAD = 32000 };

typedef struct {
    Job job;
    Indices functions;
    atomic_uint next;
    atomic_bool has_failed;
} Queue;

typedef struct {
    Queue *queue;
    Worker *worker;
    Thread thread;
} Shift;

/* Jobs are taken in order, so when one fails, all earlier ones have started and will finish. */
static void *work(void *argument)
{
    Queue *queue = ((Shift *)argument)->queue;
    Worker *worker = ((Shift *)argument)->worker;
    if (setjmp(worker->failure.boundary)) {
        queue->has_failed = true;
        return NULL;
    }
    if (worker->compilation->stopwatch.is_running)
        stopwatch_start(&worker->stopwatch);
    while (!queue->has_failed && (worker->failed_job = queue->next++) < queue->functions.count) {
        queue->job(worker, queue->functions.items[worker->failed_job]);
        arena_reset(&worker->function);
    }
    worker->failed_job = UINT32_MAX;
    return NULL;
}

static uint32_t choose_thread_count(const Compilation *compilation, Indices functions)
{
    if (compilation->options->output == OUTPUT_IR)
        return 1;
    uint64_t size = 0;
    EACH(index, functions.count)
        size += module_symbol(&compilation->module, functions.items[index])->function.size;
    uint64_t count = compilation->options->threads;
    if (count == 0 && (count = size / INSTRUCTIONS_PER_THREAD) > 1) {
        long processors = sysconf(_SC_NPROCESSORS_ONLN);
        count = min_u64(count, processors > 0 ? (uint64_t)processors : 1);
    }
    return max_u32((uint32_t)min_u64(count, min_u32(functions.count, LIMIT_THREADS)), 1);
}

static void add_worker(Compilation *compilation)
{
    Worker *worker = NEW(compilation->arena, Worker, 1);
    worker->compilation = compilation;
    /* What one worker reads may reach any other, also the one on the caller's stack. */
    worker->failure.is_on_host_stack = compilation->arena->failure->is_on_host_stack;
    worker->kept = worker->function = worker->scratch =
        (Arena){.pool = compilation->arena->pool, .failure = &worker->failure};
    worker->target = compilation->target;
    worker->text.arena = worker->declarations.arena = &worker->kept;
    compilation->workers[compilation->worker_count++] = worker;
}

/* Returns how many threads are running, counting the caller. Failing to start one only costs
 * time. */
static uint32_t start_threads(Shift *shifts, uint32_t count)
{
    uint32_t started = 1;
    while (started < count && thread_start(&shifts[started].thread, work, &shifts[started]))
        started++;
    return started;
}

void run_jobs(Compilation *compilation, Job job, Indices functions)
{
    uint32_t count = choose_thread_count(compilation, functions);
    while (compilation->worker_count < count)
        add_worker(compilation);
    Queue queue = {.job = job, .functions = functions};
    Shift shifts[LIMIT_THREADS];
    EACH(index, count)
        shifts[index] = (Shift){.queue = &queue, .worker = compilation->workers[index]};
    count = start_threads(shifts, count);
    work(&shifts[0]);

    const Worker *first = compilation->workers[0];
    EACH(index, count) {
        const Worker *worker = compilation->workers[index];
        if (index > 0)
            thread_join(shifts[index].thread);
        if (worker->failed_job < first->failed_job)
            first = worker;
        compilation->target.needed_version =
            max_u32(compilation->target.needed_version, worker->target.needed_version);
    }
    if (queue.has_failed)
        fail_like(compilation->arena->failure, &first->failure);
}

void free_working_memory(Compilation *compilation)
{
    EACH(index, compilation->worker_count) {
        arena_free(&compilation->workers[index]->function);
        arena_free(&compilation->workers[index]->scratch);
    }
}

void free_workers(Compilation *compilation)
{
    free_working_memory(compilation);
    EACH(index, compilation->worker_count)
        arena_free(&compilation->workers[index]->kept);
}
