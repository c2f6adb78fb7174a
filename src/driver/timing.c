#include "driver/timing.h"

#include <time.h>

#include "driver/compilation.h"

static uint64_t read_clock(void)
{
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void stopwatch_start(Stopwatch *stopwatch)
{
    stopwatch->is_running = true;
    stopwatch->last_reading = read_clock();
}

void stopwatch_charge(Stopwatch *stopwatch, uint32_t stage)
{
    if (!stopwatch->is_running)
        return;
    uint64_t now = read_clock();
    stopwatch->spent[stage] += now - min_u64(now, stopwatch->last_reading);
    stopwatch->last_reading = now;
}

static void report_line(Text *report, uint64_t nanoseconds, const char *name)
{
    unsigned long long microseconds = (nanoseconds + 500) / 1000;
    text_format(report, "%6llu.%03llu ms  %s\n", microseconds / 1000, microseconds % 1000, name);
}

static uint64_t report_stage(Text *report, const Compilation *compilation, uint32_t stage,
                             const char *name)
{
    uint64_t spent = compilation->stopwatch.spent[stage];
    EACH(index, compilation->worker_count)
        spent += compilation->workers[index]->stopwatch.spent[stage];
    report_line(report, spent, name);
    return spent;
}

void report_times(Text *report, const Compilation *compilation)
{
    static_assert(STAGE_PASSES + MOST_PASSES <= MOST_STAGES, "each pass has a stage");
    const Pipeline *pipeline = &compilation->pipeline;
    uint64_t total = report_stage(report, compilation, STAGE_INDEX, "index");
    EACH(row, pipeline->table.count)
        if (pipeline->first_rows[row] == row)
            total += report_stage(report, compilation, STAGE_PASSES + row,
                                  pipeline->table.rows[row].name);
    total += report_stage(report, compilation, STAGE_SELECT, "select");
    total += report_stage(report, compilation, STAGE_EMIT, "emit");
    total += report_stage(report, compilation, STAGE_MODULE, "module");
    report_line(report, total, "total");
}
