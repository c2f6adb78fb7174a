/* The library's options, set by name. */
#ifndef PTXC_API_SETTINGS_H
#define PTXC_API_SETTINGS_H

#include "compile.h"

/* All zeros gives the defaults. */
typedef struct {
    CompileOptions options;
    String target; /* empty: the one that settings_target names */
    bool measures_time;
    bool prefers_huge_pages;
} Settings;

/* Fails as a bad option, and then has changed nothing. */
void settings_set(Settings *settings, Arena *arena, const char *name, const char *value);

String settings_target(const Settings *settings);

#endif
