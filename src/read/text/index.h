/* The way into the reader of textual IR. */
#ifndef PTXC_READ_TEXT_INDEX_H
#define PTXC_READ_TEXT_INDEX_H

#include "read/unit.h"

/* Does the work of read_module, with a copy of the unit that lasts. */
void index_text(const Unit *common);

#endif
