#include "spec/affixes.h"

void affixes_count(Loader *loader, AffixCounts *counts, String text)
{
    EACH(cut, loader->has_overlays ? 0 : text.length) {
        if (text.data[cut] != '.')
            continue;
        ++*name_table_slot(loader->arena, &counts->heads, string_slice(text, 0, cut));
        ++*name_table_slot(loader->arena, &counts->tails, string_slice(text, cut, text.length));
    }
}

/* Its bytes, in fine units, divided among all that could share it. */
static uint32_t cost(const NameTable *counts, String half)
{
    return ((half.length + 1) << 16) / max_u32(name_table_find(counts, half), 1);
}

SplitString affixes_store(Loader *loader, const AffixCounts *counts, String text)
{
    uint32_t best = text.length, lowest = UINT32_MAX;
    EACH(cut, loader->has_overlays ? 0 : text.length) {
        if (text.data[cut] != '.')
            continue;
        uint32_t both = cost(&counts->heads, string_slice(text, 0, cut)) +
                        cost(&counts->tails, string_slice(text, cut, text.length));
        if (both < lowest) {
            best = cut;
            lowest = both;
        }
    }
    SpecString head = loader_string(loader, string_slice(text, 0, best));
    return (SplitString){head, loader_string(loader, string_slice(text, best, text.length))};
}
