#include "emit/constructors.h"

#include "emit/names.h"

/* Returns how many it wrote. */
static uint32_t write_entries(Text *text, const Module *module, bool are_destructors,
                              const char *list, uint64_t fingerprint)
{
    uint32_t bits = module->types->layout.pointer_bits[0], count = 0;
    EACH(index, module->constructors.count) {
        const Constructor *entry = &module->constructors.items[index];
        if (entry->is_destructor != are_destructors)
            continue;
        String label = module_symbol(module, module_aliasee(module, entry->function))->label;
        text_format(text,
                    "%s.visible .const .align %u .u%u __%s_array_object_%.*s_%llx_%u = %.*s;\n",
                    count++ ? "" : "\n", bits / 8, bits, list, (int)label.length, label.data,
                    (unsigned long long)fingerprint + index, entry->priority, (int)label.length,
                    label.data);
    }
    return count;
}

/* Constructors run from the start of their list, and destructors from the end of theirs. */
static void write_caller(Text *text, uint32_t bits, bool are_destructors, const char *list)
{
    uint32_t bytes = bits / 8;
    text_format(text, "\n.weak .entry nvptx$device$%s()\n.maxntid 1\n{\n", list);
    text_format(text, "\t.reg .pred %%done;\n\t.reg .b%u %%start, %%end, %%callee;\n\n", bits);
    text_format(text, "\tld.global.b%u %%start, [__%s_array_start];\n", bits, list);
    text_format(text, "\tld.global.b%u %%end, [__%s_array_end];\n", bits, list);
    text_format(text, LABEL_PREFIX "next:\n\tsetp.ge.u%u %%done, %%start, %%end;\n", bits);
    TEXT_ADD(text, "\t@%done ret;\n");
    if (are_destructors)
        text_format(text, "\tsub.u%u %%end, %%end, %u;\n\tld.global.b%u %%callee, [%%end];\n", bits,
                    bytes, bits);
    else
        text_format(text, "\tld.global.b%u %%callee, [%%start];\n\tadd.u%u %%start, %%start, %u;\n",
                    bits, bits, bytes);
    TEXT_ADD(text, "\t" LABEL_PREFIX "prototype: .callprototype _ ();\n"
                   "\tcall %callee, (), " LABEL_PREFIX "prototype;\n"
                   "\tbra.uni " LABEL_PREFIX "next;\n}\n");
}

/* As with llc, a module may bring its own bounds and kernels. */
static bool is_supplied(const Module *module, const bool *is_live, const char *name)
{
    SymbolId id = name_table_find(&module->exported, string_from(name));
    return id != NO_SYMBOL && is_live[id] && module_symbol(module, id)->linkage != LINKAGE_INTERNAL;
}

static void write_list(Text *text, const Module *module, const bool *is_live, bool are_destructors,
                       uint64_t fingerprint)
{
    static const char BOUNDS[2][2][20] = {{"__init_array_start", "__init_array_end"},
                                          {"__fini_array_start", "__fini_array_end"}};
    const char *list = are_destructors ? "fini" : "init";
    uint32_t bits = module->types->layout.pointer_bits[0];
    if (!write_entries(text, module, are_destructors, list, fingerprint) ||
        is_supplied(module, is_live, are_destructors ? "nvptx$device$fini" : "nvptx$device$init"))
        return;
    EACH(side, 2) {
        const char *bound = BOUNDS[are_destructors][side];
        if (!is_supplied(module, is_live, bound))
            text_format(text, ".weak .global .align %u .u%u %s;\n", bits / 8, bits, bound);
    }
    write_caller(text, bits, are_destructors, list);
}

void write_constructors(Text *text, const Module *module, const bool *is_live, uint64_t fingerprint)
{
    if (!module->constructors.count)
        return;
    write_list(text, module, is_live, false, fingerprint);
    write_list(text, module, is_live, true, fingerprint);
}
