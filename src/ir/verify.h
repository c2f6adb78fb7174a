/* Checks that a body is well formed. */
#ifndef PTXC_IR_VERIFY_H
#define PTXC_IR_VERIFY_H

#include "ir/function.h"

/* Fails at an instruction that is out of place, that uses a value which does not dominate it, or
 * whose types do not fit its opcode. The blocks must be ordered. `is_legal` says that legalisation
 * has run, so that addresses are integers and the LOWERED opcodes may occur. */
void verify_function(const Function *function, bool is_legal);

/* Checks only that each value dominates its uses, and that a phi's arguments have its type. */
void verify_uses(const Function *function);

/* Checks only the types of one instruction as a reader makes it, which need not be in the body. */
void verify_types(const Function *function, const Instruction *instruction);

#endif
