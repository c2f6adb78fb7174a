/* The way in to the reader of bitcode. */
#ifndef PTXC_READ_BITCODE_INDEX_H
#define PTXC_READ_BITCODE_INDEX_H

#include "read/bitcode/bitstream.h"
#include "read/unit.h"

/* Makes a lasting record of the file from what is common to all, and links its symbols. */
void index_bitcode(const Unit *common);

/* For read_definitions. */
Names list_bitcode(const Unit *common);

#endif
