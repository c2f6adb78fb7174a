/* Reads LLVM IR, as text or bitcode: first an index of each file, then each body on demand. */
#ifndef PTXC_READ_READ_H
#define PTXC_READ_READ_H

#include "ir/function.h"
#include "spec/target.h"

typedef enum {
    READ_INPUT,
    READ_LIBRARY, /* supplies only what is otherwise undefined, and exports nothing */
} ReadRole;

typedef struct {
    const Spec *spec;     /* intrinsics, constraints, triples and their layouts */
    const Target *target; /* settled by the time that a body is read */
    String triple;        /* stands in for the module's own, if not empty */
    bool short_pointers; /* make shared, constant and local pointers 32 bits, as -nvptx-short-ptr */
    bool keeps_lines;    /* fill in origins and lines from debug metadata */
    bool keeps_variables;  /* and bindings, if a function has full debug information */
    bool keeps_statements; /* and then every line and variable, at the cost of more code */
    bool describes_lines;  /* a unit with only line tables counts as a full one */
    bool checks_all;       /* also parse the metadata that nothing asks for */
    /* A library's function may get its symbol only when read_references meets it. That must then
     * come before each read_body. */
    bool defers_functions;
} ReadOptions;

/* Indexes one file and links its symbols into the module, which starts with only `arena`,
 * `sources` and `types` set. The first file sets the layout. `options` must outlive the module.
 * Afterwards every initialiser is known and aliases form no cycle. Not for several threads. */
void read_module(Module *module, Source *source, ReadRole role, const ReadOptions *options);

/* Links the functions that the last file has deferred. Reading another file does so too. */
void read_deferred_functions(Module *module);

typedef ARRAY(String) Names;

/* The names that read_module would find defined for other files. Changes nothing in the module. */
Names read_definitions(Module *module, Source *bitcode, const ReadOptions *options);

/* The symbols that a defined function's body names, once for each mention. Not for several
 * threads; the answer is kept in the symbol, whose size is from then on the same in any syntax. */
const Indices *read_references(Module *module, SymbolId function);

/* Reads the body of `function->symbol` into a started function, orders its blocks and verifies it.
 * Any number of threads may do so at once. */
void read_body(Function *function);

/* The members of a node that the function's alias tags lead to, in its arena; none if the node is
 * no tuple, or is broken. */
MetadataTuple read_tuple(const Function *function, MetadataId node);

#endif
