/* Stores many similar strings, each as two halves that others share. */
#ifndef PTXC_SPEC_HALVES_H
#define PTXC_SPEC_HALVES_H

#include "spec/loader.h"

/* How many of the strings start, and end, with each run of dotted words. All zeros is empty. */
typedef struct {
    NameTable heads, tails;
} Census;

/* Every string is counted before any is stored. Its bytes must outlive the census. */
void census_count(Loader *loader, Census *census, String text);
SpecHalves census_store(Loader *loader, const Census *census, String text);

#endif
