#include "spec/pattern.h"

uint32_t pattern_store(Loader *loader, const Pattern *pattern)
{
    uint32_t start = loader->nodes.count;
    EACH(index, pattern->nodes[0].size)
        *APPEND(loader, nodes) = pattern->nodes[index];
    return SHARE(loader, nodes, shared_nodes, start);
}

bool pattern_only_matches_constants(const Node *node)
{
    return node->kind == NODE_LITERAL ||
           (node->kind == NODE_CAPTURE && node->capture_kind == CAPTURE_IMMEDIATE);
}

static bool capture_subsumes(const Node *general, const Node *special, const Node **captured)
{
    const Node *earlier = captured[general->capture];
    if (earlier)
        return earlier->kind == NODE_CAPTURE && special->kind == NODE_CAPTURE &&
               earlier->capture == special->capture;
    captured[general->capture] = special;
    if (general->capture_kind == CAPTURE_IMMEDIATE)
        return pattern_only_matches_constants(special);
    return !capture_is_selective(general->capture_kind) ||
           special->capture_kind == general->capture_kind;
}

static bool subsumes(const Node *general, const Node *special, const Node **captured)
{
    if (general->type != TYPE_VOID && general->type != special->type)
        return false;
    if (general->kind == NODE_CAPTURE)
        return capture_subsumes(general, special, captured);
    if (general->kind != special->kind || general->bits != special->bits ||
        general->opcode != special->opcode || general->operand_count != special->operand_count)
        return false;
    if (general->has_detail && (!special->has_detail || general->detail != special->detail))
        return false;
    if ((general->flags_mask & ~special->flags_mask) ||
        (special->flags & general->flags_mask) != general->flags)
        return false;
    uint32_t count = general->operand_count;
    for (general++, special++; count-- > 0; general += general->size, special += special->size)
        if (!subsumes(general, special, captured))
            return false;
    return true;
}

bool pattern_subsumes(const Node *general, const Node *special)
{
    return subsumes(general, special, (const Node *[MOST_CAPTURES]){0});
}

Pattern pattern_mirrored(const Pattern *pattern, uint32_t index)
{
    Pattern mirrored = *pattern;
    const Node *left = &pattern->nodes[index + 1], *right = left + left->size;
    memcpy(&mirrored.nodes[index + 1], right, right->size * sizeof(Node));
    memcpy(&mirrored.nodes[index + 1 + right->size], left, left->size * sizeof(Node));
    return mirrored;
}
