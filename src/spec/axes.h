/* Families: one entry stands for an instance at each combination of the values of its axes. */
#ifndef PTXC_SPEC_AXES_H
#define PTXC_SPEC_AXES_H

#include "spec/loader.h"

/* An axis at one of its values. */
typedef struct {
    String name;
    const Tree *key;   /* ${name}; NULL for a value that is only fields */
    const Tree *value; /* ${name.to} and, of a mapping, ${name.field}; may be NULL */
} Binding;

enum { MOST_AXES = 16 };

typedef struct {
    Binding items[MOST_AXES + 2]; /* and `type` and `bits` */
    uint32_t count;
} Bindings;

/* Fills in the placeholders that name a binding, and leaves the others. */
const Tree *axes_substitute(Loader *loader, const Bindings *bindings, const Tree *tree);

typedef struct {
    const Tree *written; /* the family's entry */
    const Tree *entry;   /* filled in, and without `axes`, `types`, `only` and `except` */
    const Tree *type;    /* the value of the axis `types`, or NULL */
    const Bindings *bindings;
} Instance;

/* Visits each instance of each entry in a section. An entry may have only the listed `keys`. */
void axes_expand(Loader *loader, const char *section, const char *keys,
                 void (*visit)(void *, const Instance *), void *context);

/* Offers the axes' names, for a placeholder that names nothing. */
void axes_offer(Nearest *nearest, const Bindings *bindings);

#endif
