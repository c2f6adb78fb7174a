/* The names that a pattern or a signature gives to operands and results, for its template. */
#ifndef PTXC_SPEC_NAMES_H
#define PTXC_SPEC_NAMES_H

#include "spec/tree.h"

/* `count` adjacent operands, or results, under one name. */
typedef struct {
    String name;
    bool is_result;
    uint32_t first, count;
} Group;

typedef ARRAY(Group) Groups;

/* Fails if the name is taken. */
void groups_add(Arena *arena, Groups *groups, const Tree *place, Group group);

/* A group by its name, or one member by the name and an index: `a`, `a0`. */
bool groups_find(const Groups *groups, String name, Group *found);

void groups_offer(Nearest *nearest, const Groups *groups);

#endif
