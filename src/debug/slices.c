#include "debug/slices.h"

#include "debug/bindings.h"

/* Each inlined callee that fills an alloca may bring a variable that lives there. */
enum { MOST_HOMES_IN_ALLOCA = 16 };

typedef struct {
    Binding binding;
    int64_t start; /* among the bytes of all the sliced allocas */
    uint32_t next; /* in the same alloca, from 1 */
} Home;

struct SliceHomes {
    Function *function;
    const Slicing *slicing;
    ARRAY(Home) homes;
    uint32_t *lists; /* by slice: the first home in its alloca, from 1 */
};

static bool is_new_home(const SliceHomes *homes, uint32_t list, const Binding *binding)
{
    uint32_t count = 0;
    for (; list; list = homes->homes.items[list - 1].next, count++) {
        const Binding *known = &homes->homes.items[list - 1].binding;
        if (known->variable == binding->variable && known->offset == binding->offset &&
            known->constant == binding->constant)
            return false;
    }
    return count < MOST_HOMES_IN_ALLOCA;
}

SliceHomes *find_slice_homes(Function *function, const Slicing *slicing)
{
    const Bindings *bindings = &function->body.bindings;
    SliceHomes homes = {.function = function,
                        .slicing = slicing,
                        .lists = NEW(function->scratch, uint32_t, slicing->slices.count)};
    EACH(index, bindings->count) {
        const Binding *binding = &bindings->items[index];
        const SlicedAlloca *alloca =
            binding->kind == BIND_HOME ? slicing->allocas[binding->value] : NULL;
        if (!alloca || alloca->first_slice == alloca->slice_end ||
            binding->constant >= alloca->size ||
            !is_new_home(&homes, homes.lists[alloca->first_slice], binding))
            continue;
        PUSH(function->scratch, homes.homes,
             (Home){*binding, alloca->start + (int64_t)binding->constant,
                    homes.lists[alloca->first_slice]});
        for (uint32_t slice = alloca->first_slice; slice < alloca->slice_end; slice++)
            homes.lists[slice] = homes.homes.count;
    }
    return homes.homes.count ? arena_copy(function->scratch, &homes, sizeof homes) : NULL;
}

void bind_slice(const SliceHomes *homes, uint32_t slice, Value value)
{
    Function *function = homes->function;
    const Slice *bytes = &homes->slicing->slices.items[slice];
    for (uint32_t list = homes->lists[slice]; list; list = homes->homes.items[list - 1].next) {
        const Home *home = &homes->homes.items[list - 1];
        int64_t offset = bytes->start - home->start;
        if (offset < 0 || offset >= home->binding.size)
            continue;
        Binding binding = {.variable = home->binding.variable,
                           .offset = home->binding.offset + (uint32_t)offset,
                           .size = min_u32(bytes->size, home->binding.size - (uint32_t)offset),
                           .value = value,
                           .kind = value ? BIND_CONTENT : BIND_UNKNOWN};
        add_binding(function, settled_binding(&function->body, binding));
    }
}
