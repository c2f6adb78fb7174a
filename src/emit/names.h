/* The names in the output. Those that ptxc makes up are a stem and perhaps a number, and no symbol
 * gets a label of that form. None but a kernel's twin depends on the function that it is in, so one
 * body can stand under several names. */
#ifndef PTXC_EMIT_NAMES_H
#define PTXC_EMIT_NAMES_H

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

/* The same on every machine, and wide enough to stand for the name. */
uint64_t name_fingerprint(uint64_t seed, String name);

/* Of the source's name, the symbols with their linkage, and the variables that hold addresses; of
 * no function's body, so that an edit to one changes no other. Two modules that can be linked
 * differ in it, unless they differ in none of those and export nothing but weak definitions. */
uint64_t module_fingerprint(const Module *module);

#endif
