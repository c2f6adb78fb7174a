/* Compresses many similar strings, by storing each as a prefix and a suffix that others share.
 * That is worth its time only for a spec that is compiled in, so one with overlays stays as it is.
 */
#ifndef PTXC_SPEC_AFFIXES_H
#define PTXC_SPEC_AFFIXES_H

#include "spec/loader.h"

/* How many of the strings start, and end, with each run of dotted words. All zeros is empty. */
typedef struct {
    NameTable heads, tails;
} AffixCounts;

/* Every string is counted before any is stored. Its bytes must outlive the counts. */
void affixes_count(Loader *loader, AffixCounts *counts, String text);
SplitString affixes_store(Loader *loader, const AffixCounts *counts, String text);

#endif
