#include "spec/names.h"

enum { MOST_GROUPS = 64 };

static const Group *find_whole(const Groups *groups, String name)
{
    EACH(index, groups->count)
        if (string_equal(groups->items[index].name, name))
            return &groups->items[index];
    return NULL;
}

void groups_add(Arena *arena, Groups *groups, const Tree *place, Group group)
{
    if (find_whole(groups, group.name))
        TREE_FAIL(place, "the name '%.*s' is taken", SHOW(group.name));
    if (groups->count == MOST_GROUPS)
        TREE_FAIL(place, "this passes the limit of %d names", MOST_GROUPS);
    PUSH(arena, *groups, group);
}

bool groups_find(const Groups *groups, String name, Group *found)
{
    const Group *whole = find_whole(groups, name);
    if (whole) {
        *found = *whole;
        return true;
    }
    EACH(index, groups->count) {
        Group group = groups->items[index];
        uint64_t member;
        if (string_starts_with(name, group.name) &&
            parse_decimal(string_slice(name, group.name.length, name.length), &member) &&
            member < group.count) {
            *found = (Group){name, group.is_result, group.first + (uint32_t)member, 1};
            return true;
        }
    }
    return false;
}

void groups_offer(Nearest *nearest, const Groups *groups)
{
    EACH(index, groups->count)
        nearest_offer(nearest, groups->items[index].name);
}
