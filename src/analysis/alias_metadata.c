/* The nodes and the rules are those of LLVM's language reference. */
#include "analysis/alias_metadata.h"

enum { DEEPEST_TYPE = 24, MOST_SCOPES = 32, REMEMBERED_ANSWERS = 64 };

typedef struct {
    AliasTags a, b;
    bool may_alias;
} Verdict;

/* It lasts as long as the function. */
struct MetadataCache {
    NameTable numbers; /* by the bytes of a MetadataId: its place among the tuples, from 1 */
    ARRAY(MetadataTuple) tuples;
    Verdict answers[REMEMBERED_ANSWERS];
};

/* Empty if the node is no tuple. */
static MetadataTuple tuple_of(Analyses *analyses, MetadataId node)
{
    MetadataCache *cache = analyses->metadata;
    Arena *arena = analyses->function->arena;
    String key = {(const char *)&node, sizeof node};
    uint32_t number = name_table_find(&cache->numbers, key);
    if (number)
        return cache->tuples.items[number - 1];
    MetadataTuple tuple =
        node ? analyses->read_tuple(analyses->function, node) : (MetadataTuple){0};
    PUSH(arena, cache->tuples, tuple);
    *name_table_slot(arena, &cache->numbers, arena_copy_string(arena, key)) = cache->tuples.count;
    return tuple;
}

static bool has_member(MetadataTuple tuple, uint32_t index, MemberKind kind)
{
    return index < tuple.count && tuple.items[index].kind == kind;
}

/* 0 if the member is no node. */
static MetadataId node_at(MetadataTuple tuple, uint32_t index)
{
    return has_member(tuple, index, MEMBER_NODE) ? (MetadataId)tuple.items[index].value : 0;
}

typedef struct {
    MetadataId type;
    uint64_t name;
    uint64_t offset; /* of the access, within the type */
} PathStep;

/* From an access's base type, through the fields that hold it and their parents, to the root. */
typedef struct {
    PathStep steps[DEEPEST_TYPE];
    uint32_t count;
    uint32_t access; /* the place of its own type */
} TypePath;

/* Moves to the field at the step's offset. A scalar type has its parent as its one field. */
static bool enter_field(MetadataTuple type, PathStep *step)
{
    uint64_t offset = step->offset;
    step->type = type.count == 2 ? node_at(type, 1) : 0;
    for (uint32_t index = 1; type.count > 2 && index < type.count; index += 2) {
        if (!has_member(type, index + 1, MEMBER_NUMBER))
            return false;
        if (type.items[index + 1].value <= offset) {
            step->type = node_at(type, index);
            step->offset = offset - type.items[index + 1].value;
        }
    }
    return step->type != 0;
}

/* The oldest tags are themselves scalar types. */
static bool find_path(Analyses *analyses, MetadataId node, TypePath *path)
{
    MetadataTuple tag = tuple_of(analyses, node);
    PathStep step = {.type = node};
    MetadataId access = node;
    if (has_member(tag, 2, MEMBER_NUMBER) && node_at(tag, 0)) {
        step = (PathStep){node_at(tag, 0), .offset = tag.items[2].value};
        access = node_at(tag, 1);
    }
    path->access = DEEPEST_TYPE;
    for (path->count = 0; path->count < DEEPEST_TYPE;) {
        MetadataTuple type = tuple_of(analyses, step.type);
        if (!has_member(type, 0, MEMBER_STRING))
            return false;
        step.name = type.items[0].value;
        path->access = step.type == access ? path->count : path->access;
        path->steps[path->count++] = step;
        if (type.count == 1)
            return path->access != DEEPEST_TYPE;
        if (!enter_field(type, &step))
            return false;
    }
    return false;
}

/* Two nodes with one name may be one type written twice. */
static bool may_lie_within(const TypePath *inner, const TypePath *outer)
{
    const PathStep *base = &inner->steps[0];
    EACH(index, outer->count) {
        const PathStep *step = &outer->steps[index];
        if (step->name == base->name && (step->type != base->type || step->offset == base->offset ||
                                         inner->access == 0 || index >= outer->access))
            return true;
    }
    return false;
}

static bool may_types_alias(Analyses *analyses, MetadataId a, MetadataId b)
{
    TypePath first, second;
    return a == b || !a || !b || !find_path(analyses, a, &first) ||
           !find_path(analyses, b, &second) ||
           first.steps[first.count - 1].type != second.steps[second.count - 1].type ||
           may_lie_within(&first, &second) || may_lie_within(&second, &first);
}

static bool is_listed(MetadataTuple list, MetadataId node)
{
    EACH(index, list.count)
        if (node_at(list, index) == node)
            return true;
    return false;
}

/* Text may give one domain, which a string names, under several numbers. */
static bool is_same_domain(Analyses *analyses, MetadataId a, MetadataId b)
{
    if (a == b)
        return true;
    MetadataTuple one = tuple_of(analyses, a), other = tuple_of(analyses, b);
    return has_member(one, 0, MEMBER_STRING) && has_member(other, 0, MEMBER_STRING) &&
           one.items[0].value == other.items[0].value;
}

/* Whether, in some domain, all the scopes that one access is within are those that the other is
 * apart from. */
static bool is_kept_apart(Analyses *analyses, const Scopes *one, const Scopes *other)
{
    if (one->are_parameters)
        return one->within & other->apart;
    if (!one->within || !other->apart)
        return false;
    MetadataTuple within = tuple_of(analyses, one->within),
                  apart = tuple_of(analyses, other->apart);
    if (within.count > MOST_SCOPES || apart.count > MOST_SCOPES)
        return false;
    MetadataId domains[MOST_SCOPES];
    bool is_apart[MOST_SCOPES];
    EACH(index, within.count) {
        domains[index] = node_at(tuple_of(analyses, node_at(within, index)), 1);
        if (!domains[index])
            return false;
        is_apart[index] = is_listed(apart, node_at(within, index));
    }
    EACH(index, within.count) {
        bool are_all_apart = true;
        EACH(peer, within.count)
            are_all_apart &=
                is_apart[peer] || !is_same_domain(analyses, domains[peer], domains[index]);
        if (are_all_apart)
            return true;
    }
    return false;
}

static bool may_scopes_alias(Analyses *analyses, AliasTags a, AliasTags b)
{
    const Function *function = analyses->function;
    for (const Scopes *one = scopes_of(function, a); one; one = scopes_of(function, one->inner))
        for (const Scopes *other = scopes_of(function, b); other;
             other = scopes_of(function, other->inner))
            if (one->instance == other->instance &&
                (is_kept_apart(analyses, one, other) || is_kept_apart(analyses, other, one)))
                return false;
    return true;
}

bool may_tags_alias(Analyses *analyses, AliasTags a, AliasTags b)
{
    const Function *function = analyses->function;
    if (a == NO_TAGS || b == NO_TAGS || a == b)
        return true;
    if (!analyses->metadata)
        analyses->metadata = NEW(function->arena, MetadataCache, 1);
    Verdict *answer =
        &analyses->metadata->answers[hash_to_range((uint64_t)a << 32 | b, REMEMBERED_ANSWERS)];
    if (answer->a != a || answer->b != b)
        *answer = (Verdict){
            a, b,
            may_types_alias(analyses, tagged_type(function, a), tagged_type(function, b)) &&
                may_scopes_alias(analyses, a, b)};
    return answer->may_alias;
}
