/* Checks that a body is well formed. */
#ifndef PTXC_IR_VERIFY_H
#define PTXC_IR_VERIFY_H

#include "ir/function.h"

/* Fails at an instruction that is out of place, that uses a value which does not dominate it, or
 * whose types do not fit its opcode. The blocks must be ordered. `is_legal` says that legalisation
 * has run, so that addresses are integers and the LOWERED opcodes may occur. */
void verify_function(const Function *function, bool is_legal);

/* The same for a body that a reader has made. The shape of its blocks is trusted, and types are
 * checked only for the `unchecked` instructions, which may lie in blocks that were dropped. */
void verify_input(const Function *function, Indices unchecked);

/* Checks only the types of one instruction as a reader makes it, which need not be in the body. */
void verify_types(const Function *function, const Instruction *instruction);

#endif
