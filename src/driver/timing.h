/* The figures behind --time. */
#ifndef PTXC_DRIVER_TIMING_H
#define PTXC_DRIVER_TIMING_H

#include <stdbool.h>
#include <stdint.h>

/* The stages around the passes, and from STAGE_PASSES on one for each row of their table. */
enum {
    STAGE_INDEX,
    STAGE_SELECT,
    STAGE_EMIT,
    STAGE_MODULE,
    STAGE_WAIT, /* for other threads; not reported */
    STAGE_PASSES,
    MOST_STAGES = 80,
};

/* Nanoseconds spent in each stage. */
typedef struct {
    bool is_running;
    uint64_t last_reading;
    uint64_t spent[MOST_STAGES];
} Stopwatch;

void stopwatch_start(Stopwatch *stopwatch);

/* Charges the time since the last call to the stage, if the stopwatch is running. */
void stopwatch_charge(Stopwatch *stopwatch, uint32_t stage);

#endif
