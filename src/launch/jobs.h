/* Reads what `clang -###` prints: a banner, the driver's diagnostics, and a line for each job. */
#ifndef PTXC_LAUNCH_JOBS_H
#define PTXC_LAUNCH_JOBS_H

#include "launch/words.h"

typedef struct {
    Words *items; /* in the order in which they run; none is empty */
    size_t count, capacity;
    Words remarks; /* the other lines, without their ends */
} Jobs;

/* The words and remarks lie in `text`, which is overwritten. */
Jobs parse_jobs(char *text);

bool jobs_any(const Jobs *jobs, bool (*test)(Words job));

typedef enum { NO_DIAGNOSTIC, DIAGNOSTIC_OTHER, DIAGNOSTIC_ERROR } Severity;

/* Of a remark such as "clang: warning: ...", with or without colour. */
Severity severity_of(const char *remark);

#endif
