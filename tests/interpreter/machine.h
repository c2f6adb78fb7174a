/* The state of a running grid: its threads, their frames and the block's barriers. */
#ifndef PTXRUN_MACHINE_H
#define PTXRUN_MACHINE_H

#include "module.h"

enum { WARP_SIZE = 32, BARRIER_COUNT = 16 };

typedef struct Frame {
    struct Frame *caller;
    const Function *function;
    const Instruction *call; /* in the caller */
    uint64_t stack_top;      /* before this frame's variables */
    uint64_t stack_bytes;    /* of this frame and its callers */
    uint8_t *bytes;          /* the .local and .param variables */
    uint64_t registers[];
} Frame;

typedef enum ThreadState {
    RUNNING,
    YIELDED,
    WAITING_FOR_LANES,       /* for those in `member_mask` */
    WAITING_FOR_CONVERGENCE, /* for whichever lanes come to the same instruction */
    WAITING_AT_BARRIER,
    EXITED
} ThreadState;

typedef struct Machine Machine;

struct Thread {
    Machine *machine;
    const Instruction *current, *next;
    uint64_t *registers;
    Frame *frame;
    ThreadState state;
    uint32_t number; /* in its block */
    uint32_t member_mask, barrier;
    bool carry;
    Area stack;
};

typedef struct Barrier {
    uint32_t arrived, votes;
} Barrier;

typedef struct Pointer {
    uint64_t offset; /* of its address in the argument */
    uint8_t *bytes;
    uint64_t size;
} Pointer;

typedef struct Argument {
    const uint8_t *bytes;
    uint64_t size;
    ARRAY(Pointer) pointers;
} Argument;

typedef struct Launch {
    Text kernel;
    uint64_t grid[3], block[3], shared_bytes, step_limit;
    uint64_t stack_limit; /* beyond the kernel's own variables; zero for none */
    bool interleaves;     /* threads take turns after every load and store */
    ARRAY(Argument) arguments;
} Launch;

struct Machine {
    Pool pool;
    Module *module;
    Memory *memory;
    const Launch *launch;
    uint64_t block_index[3], steps;
    Thread *threads, *running;
    uint32_t thread_count;
    Barrier barriers[BARRIER_COUNT];
    ARRAY(char) printed;
};

/* launch.c: the kernel works on the launch's buffers in place. Free the pool afterwards. */
bool run_launch(Machine *machine, Failure *failure);

/* scheduler.c */
void run_block(Machine *machine, Function *kernel);

/* control.c */
void enter_function(Thread *thread, Function *function);
void leave_all_functions(Thread *thread);
Execute execute_return;

/* system_calls.c: false if the driver has no function of that name. */
bool call_system(Thread *thread, Text name, const uint64_t arguments[], uint64_t *result);

/* access.c: checks an access and returns its bytes. */
typedef enum Access { READ, READ_NONCOHERENT, WRITE } Access;
uint8_t *reach(Thread *thread, Space space, uint64_t address, uint64_t size, Access access);
uint64_t effective_address(const Thread *thread, const Instruction *instruction, unsigned operand);

/* warp.c: completes the operations that all their lanes have reached. */
bool release_lanes(Thread *warp, unsigned lane_count);

/* float.c: on every lane of the type. */
uint64_t float_add(const Type *type, uint32_t flags, uint64_t left, uint64_t right);
uint64_t float_extreme(const Type *type, uint32_t flags, bool is_maximum, uint64_t left,
                       uint64_t right);
/* On one lane: encodes a result, with .sat, .relu, .satfinite and .ftz. */
uint64_t float_result(const Type *type, uint32_t flags, Rounding rounding, double value);
double float_input(const Type *type, uint32_t flags, uint64_t bits);

/* The scheduler blames the running thread's instruction. */
#define fault(...) fail(FAULT, 0, __VA_ARGS__)

static inline uint64_t get(const Thread *thread, const Instruction *instruction, unsigned operand)
{
    return thread->registers[instruction->operands[operand]];
}

static inline bool get_predicate(const Thread *thread, const Instruction *instruction,
                                 unsigned operand)
{
    return get(thread, instruction, operand) != !!(instruction->flags & NEGATED);
}

static inline void put(Thread *thread, const Instruction *instruction, unsigned operand,
                       uint64_t value)
{
    thread->registers[instruction->operands[operand]] = value;
}

static inline void put_result(Thread *thread, const Instruction *instruction, uint64_t value)
{
    put(thread, instruction, 0, value & instruction->result_mask);
}

#endif
