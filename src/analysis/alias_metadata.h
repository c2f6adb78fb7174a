/* Type-based and scope-based alias analysis; see ir/alias_tags.h. */
#ifndef PTXC_ANALYSIS_ALIAS_METADATA_H
#define PTXC_ANALYSIS_ALIAS_METADATA_H

#include "analysis/analyses.h"

/* True unless the tags rule it out. Nodes that are broken, or too deep or long, rule nothing out.
 */
bool may_tags_alias(Analyses *analyses, AliasTags a, AliasTags b);

#endif
