/* Runs the table of passes that src/compile.c holds. */
#ifndef PTXC_DRIVER_PASS_MANAGER_H
#define PTXC_DRIVER_PASS_MANAGER_H

#include "analysis/analyses.h"
#include "driver/timing.h"

/* Adjacent rows of one group repeat until a round changes nothing that counts. */
typedef struct {
    const char *name;
    uint32_t most_rounds;
} PassGroup;

enum {
    AT_O0 = 1 << 0,      /* it also runs without optimisation */
    ON_CALLEES = 1 << 1, /* it also runs on a function that is simplified ahead of its callers */
    IDEMPOTENT = 1 << 2, /* its own changes give it no more to do */
    READS_BODY = 1 << 3, /* it is part of reading, and must not run twice */
    LOWERS = 1 << 4,     /* it leaves legalised IR */
    /* Its change counts only if it removes a good share of the blocks. Otherwise a large function
     * would go through a whole round for each branch, or each comparison that is decided. */
    TIDIES_CFG = 1 << 5,
    FOLLOWS_UP = 1 << 6, /* it runs only if the row before it has changed the body */
};

/* A row is skipped if the body holds neither opcode that it `needs`, or has not changed since the
 * same function last ran on it. */
typedef struct {
    const char *name;
    bool (*run)(Function *function, Analyses *analyses); /* returns whether it changed the body */
    const PassGroup *group;
    uint8_t needs[2]; /* both OP_NONE if it needs nothing */
    uint32_t flags;
} Pass;

enum { MOST_PASSES = 64 };

typedef struct {
    const Pass *rows;
    uint32_t count;
} PassTable;

/* One row, or a group's. */
typedef struct {
    uint8_t first, end, most_rounds;
    uint32_t flags; /* of any of them */
} Step;

/* The rows that one compile runs. */
typedef struct {
    PassTable table;
    ARRAY(Step) steps;
    uint8_t first_rows[MOST_PASSES]; /* by row: the first with the same function */
    uint32_t shown_row;              /* whose last run is the result; `count` for the very end */
} Pipeline;

/* The names of the passes and groups, each once and in order; NULL past the last. */
const char *pass_table_name(PassTable table, uint32_t index);

/* With `stop_after`, the rows up to the last of that name. With `passes`, names parted by commas,
 * the first row and then those. Both may be empty. */
Pipeline plan_pipeline(Arena *arena, PassTable table, String stop_after, String passes);

static inline bool pipeline_lowers(const Pipeline *pipeline)
{
    return LAST(pipeline->steps).flags & LOWERS;
}

/* Runs the steps whose rows have all the `required` flags, and takes those with any of the `done`
 * flags to have just run. Each is charged to its first row. */
void run_pipeline(const Pipeline *pipeline, uint32_t required, uint32_t done, Function *function,
                  Analyses *analyses, Stopwatch *stopwatch);

#endif
