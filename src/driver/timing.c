/* The figures behind --time. */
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

void report_times(Text *report, const Compilation *compilation, const char *const *names)
{
    uint64_t total = 0;
    EACH(stage, MOST_STAGES) {
        if (!names[stage])
            continue;
        uint64_t spent = compilation->stopwatch.spent[stage];
        EACH(index, compilation->worker_count)
            spent += compilation->workers[index]->stopwatch.spent[stage];
        report_line(report, spent, names[stage]);
        total += spent;
    }
    report_line(report, total, "total");
}
