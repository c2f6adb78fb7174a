/* The names in the output. Those that ptxc makes up are a stem and perhaps a number, and no symbol
 * gets a label of that form. They do not depend on the function that they are in, so one body can
 * be written under several names. The exceptions are those that DWARF refers to; see debug.c. */
#ifndef PTXC_EMIT_NAMES_H
#define PTXC_EMIT_NAMES_H

#include "base/text.h"
#include "ir/module.h"

#define PARAMETER_NAME "__param"
#define RESULT_NAME "__retval"
#define CALL_ARGUMENT_NAME "__call_param"
#define CALL_RESULT_NAME "__call_retval"
#define FRAME_NAME "__local_depot"

/* Anything may follow this one. */
#define LABEL_PREFIX "$L__"

/* After a kernel's label, it names the device function that calls of the kernel go to. */
#define CALLED_KERNEL_SUFFIX "$func"

static inline bool is_name_character(char character)
{
    /* A sum, since gcc makes a branch and a bit test of `|`, and then no vector code. */
    bool is_letter = (uint8_t)((character | 32) - 'a') < 26;
    bool is_number = is_digit(character);
    return (uint8_t)(is_letter + is_number + (character == '_') + (character == '$'));
}

/* What a use of the symbol names: the function or variable behind any aliases, whose offsets are
 * added to `*offset`. But an alias of a device function is named itself if the linker may part it
 * from its target. */
static inline SymbolId symbol_to_name(const Module *module, SymbolId id, int64_t *offset)
{
    SymbolId behind = module_resolve(module, id, offset);
    const Symbol *alias = module_symbol(module, id), *target = module_symbol(module, behind);
    bool may_be_parted = behind != id && alias->linkage != LINKAGE_INTERNAL &&
                         (symbol_is_replaceable(alias) || symbol_is_replaceable(target));
    return may_be_parted && target->kind == SYMBOL_FUNCTION && target->is_defined &&
                   !symbol_is_kernel(target)
               ? id
               : behind;
}

/* The same on every machine, and wide enough to stand for the name. */
uint64_t name_fingerprint(uint64_t seed, String name);

/* PTX makes some names visible that the module does not export. To be unique among modules, those
 * hold a hash of the source's name and of the whole output. This computes it once the output is
 * written, and puts it in the place of the provisional Module.fingerprint. Returns 0 if no name
 * needs one. */
uint64_t finalize_fingerprint(Text *output, const Module *module);

#endif
