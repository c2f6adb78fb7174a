/* Puts !tbaa, !alias.scope and !noalias on accesses; see ir/alias_tags.h. */
#ifndef PTXC_READ_ALIAS_TAGS_H
#define PTXC_READ_ALIAS_TAGS_H

#include "read/attributes.h"
#include "read/reader.h"

static inline bool is_alias_attachment(AttachmentKind kind)
{
    return kind == ATTACHED_TYPE || kind == ATTACHED_SCOPES || kind == ATTACHED_NO_ALIAS;
}

/* Any instruction but a load or store is left as it is. `node` is a MetadataId, if it is not too
 * large for one. */
void attach_alias_tag(Reader *reader, Value instruction, AttachmentKind kind, uint64_t node);

/* Follows order_blocks. A scope that is declared in a loop holds for one turn only, and the
 * analyses compare accesses of different turns, so no access in that loop keeps its scopes. */
void drop_repeated_scopes(Reader *reader);

#endif
