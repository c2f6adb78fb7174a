/* Load forwarding: during a rewrite, remembers what the dominating accesses have left in memory. */
#ifndef PTXC_REWRITE_LOAD_FORWARDING_H
#define PTXC_REWRITE_LOAD_FORWARDING_H

#include "ir/memory_access.h"
#include "rewrite/rewriter.h"

/* In scratch memory. */
typedef struct {
    Rewriter *rewriter;
    ARRAY(struct Available) available; /* a stack, in the order of the dominator tree */
    uint32_t *buckets;
    uint32_t bucket_mask;
    bool has_transfers; /* a copy or fill has been among them */
} Forwarder;

/* The rewriter must be started. */
void forwarder_start(Forwarder *forwarder, Rewriter *rewriter);

/* The new value of an old instruction that is_simple_access. A load whose value is at hand is not
 * copied, and neither is a store of the value that is there already. */
Value forward_access(Forwarder *forwarder, Value old);

#endif
