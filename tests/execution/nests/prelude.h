/* What a generated program needs to be both CUDA without headers and C++ for the host.
 * The program defines THREADS, ROWS, INPUT_WORDS and OUTPUT_WORDS before it includes this. */

typedef unsigned char u8;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

#ifdef __CUDA__

#define KERNEL extern "C" __attribute__((global))
#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))
#define CONSTANT __attribute__((constant))
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#define barrier() __syncthreads()
#define shuffle(value, lane) (u32) __nvvm_shfl_sync_idx_i32(~0u, value, (lane) % 32u, 31)
#define ballot(condition) __nvvm_vote_ballot_sync(~0u, condition)

#else

#include <stdio.h>
#include <ucontext.h>

#define KERNEL static
#define DEVICE
#define SHARED
#define CONSTANT

/* Threads are coroutines that take turns from one barrier to the next. */
static int THREAD, BLOCK;
static ucontext_t scheduler, threads[THREADS];
static u32 offers[THREADS];
alignas(256) static u32 all_inputs[ROWS * INPUT_WORDS], all_outputs[ROWS * OUTPUT_WORDS];
static int running;

static void barrier()
{
    swapcontext(&threads[THREAD], &scheduler);
}

/* Programs shuffle and vote only where the whole block is together. */
static u32 shuffle(u32 value, u32 lane)
{
    offers[THREAD] = value;
    barrier();
    value = offers[THREAD / 32 * 32 + lane % 32];
    barrier();
    return value;
}

static u32 ballot(bool condition)
{
    offers[THREAD] = condition;
    barrier();
    u32 votes = 0;
    for (int lane = 0; lane < 32; lane++)
        votes |= offers[THREAD / 32 * 32 + lane] << lane;
    barrier();
    return votes;
}

KERNEL void program(const u32 *inputs, u32 *outputs);

static void run_thread()
{
    program(all_inputs, all_outputs);
    running--;
}

/* Reads both buffers and writes the second. With an argument, the last thread goes first. */
int main(int count, char **)
{
    static char stacks[THREADS][1 << 16];
    if (!fread(all_inputs, sizeof all_inputs, 1, stdin) ||
        !fread(all_outputs, sizeof all_outputs, 1, stdin))
        return 1;
    for (BLOCK = 0; BLOCK < ROWS; BLOCK++) {
        for (int index = 0; index < THREADS; index++) {
            getcontext(&threads[index]);
            threads[index].uc_stack = {stacks[index], 0, sizeof stacks[index]};
            threads[index].uc_link = &scheduler;
            makecontext(&threads[index], run_thread, 0);
        }
        for (running = THREADS; running == THREADS;)
            for (int turn = 0; turn < THREADS; turn++) {
                THREAD = count > 1 ? THREADS - 1 - turn : turn;
                swapcontext(&scheduler, &threads[THREAD]);
            }
        /* Some threads wait at a barrier that the others have not reached. */
        if (running > 0)
            return 2;
    }
    return !fwrite(all_outputs, sizeof all_outputs, 1, stdout);
}

#endif

template <typename Element> struct Span {
    Element *first;
    i64 count;

    DEVICE Span begin() const
    {
        return *this;
    }
    DEVICE Span end() const
    {
        return {first + count, 0};
    }
    DEVICE bool operator!=(Span other) const
    {
        return first != other.first;
    }
    DEVICE Element &operator*() const
    {
        return *first;
    }
    DEVICE void operator++()
    {
        first++;
    }
};

template <typename Element, int COUNT> struct Queue {
    int taken;
    Element items[COUNT];

    DEVICE Element *next()
    {
        return taken < COUNT ? &items[taken++] : nullptr;
    }
};
