/* A failure, located and put in words. It takes no memory but its own, which may have run out. */
#ifndef PTXC_API_DIAGNOSTIC_H
#define PTXC_API_DIAGNOSTIC_H

#include <ptxc.h>

#include "base/source.h"

enum { LONGEST_DIAGNOSTIC = 3072 };

typedef struct {
    ptxc_diagnostic shown;
    char text[LONGEST_DIAGNOSTIC];
    char colored_text[LONGEST_DIAGNOSTIC];
} Diagnostic;

/* The result points into `failure` and `sources`. */
void diagnostic_describe(Diagnostic *diagnostic, const Failure *failure, const Sources *sources);

#endif
