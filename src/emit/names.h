/* The names in the output. Those that ptxc makes up are a stem and perhaps a number, and no symbol
 * gets a label of that form. None but a kernel's twin depends on the function that it is in, so one
 * body can stand under several names. */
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

/* The same on every machine, and wide enough to stand for the name. */
uint64_t name_fingerprint(uint64_t seed, String name);

/* Names that PTX makes visible, though the module does not export them, hold a fingerprint of the
 * source's name and of all the variables and functions in the output. This finds it once those are
 * written, and puts it in the place of Module.fingerprint. Returns 0 if no name needs one. */
uint64_t settle_fingerprint(Text *output, const Module *module);

#endif
