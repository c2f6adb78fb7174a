/* From the text of a YAML file to trees. Only this module knows libyaml. */
#ifndef PTXC_SPEC_DOCUMENTS_H
#define PTXC_SPEC_DOCUMENTS_H

#include "spec/tree.h"

/* Appends a tree for each document in the source, with aliases and merge keys resolved. */
void documents_read(Arena *arena, const Source *source, uint32_t layer, Trees *documents);

#endif
