/* A small LZ77 coding, for the built-in YAML, which few runs read. */
#ifndef PTXC_SPEC_PACKING_H
#define PTXC_SPEC_PACKING_H

#include "base/text.h"

void pack_text(Text *packed, String text);

/* `packed` is trusted to be what pack_text wrote. */
void unpack_text(Text *text, String packed);

#endif
