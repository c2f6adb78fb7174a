/* Parameters, prototypes and the heads of functions. */
#ifndef PTXC_EMIT_SIGNATURE_H
#define PTXC_EMIT_SIGNATURE_H

#include "ir/abi.h"
#include "spec/target.h"

#define UNNUMBERED UINT32_MAX

/* A .param of a device function or a call, named by a stem and perhaps a number. */
void write_slot_declaration(Text *text, Slot slot, String stem, uint32_t number);

/* Whether a call with one signature can pass its slots to a device function with the other. */
bool signatures_agree(const Types *types, const Signature *a, const Signature *b);

/* What follows .callprototype. */
void write_prototype(Text *text, const Types *types, const Signature *signature);

/* From .func or .entry up to the semicolon of a declaration. */
void write_device_function_head(Text *text, const Module *module, const Target *target,
                                const Symbol *function, String label);
void write_function_head(Text *text, const Module *module, Target *target, const Symbol *function,
                         String label);

/* The same up to the body of a definition, so with a kernel's launch bounds. */
void write_defining_head(Text *text, const Module *module, Target *target, const Symbol *function,
                         String label);

#endif
