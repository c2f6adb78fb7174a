/* What functions share: types and symbols. Function bodies are read one at a time; see read/. */
#ifndef PTXC_IR_MODULE_H
#define PTXC_IR_MODULE_H

#include "base/source.h"
#include "ir/binding.h"

typedef uint32_t SymbolId;
enum { NO_SYMBOL = 0 };

typedef enum { SYMBOL_FUNCTION, SYMBOL_VARIABLE, SYMBOL_ALIAS } SymbolKind;

typedef enum {
    LINKAGE_EXTERNAL,
    LINKAGE_INTERNAL,      /* and private, and whatever a library supplied */
    LINKAGE_LINK_ONCE,     /* may be left out when unused */
    LINKAGE_LINK_ONCE_ODR, /* likewise, and every definition means the same */
    LINKAGE_WEAK,          /* and, on a declaration, extern_weak */
    LINKAGE_COMMON,
    LINKAGE_AVAILABLE, /* available_externally: its body may only be inlined */
} Linkage;

enum {
    PASS_SIGN_EXTENDED = 1 << 0,
    PASS_ZERO_EXTENDED = 1 << 1,
    PASS_BY_VALUE = 1 << 2,
    PASS_NO_ALIAS = 1 << 3,
    PASS_READ_ONLY = 1 << 4, /* or readnone */
    PASS_GRID_CONSTANT = 1 << 5,
    PASS_TEXTURE = 1 << 6, /* the annotation rdoimage */
    PASS_SURFACE = 1 << 7, /* wroimage and rdwrimage */
    PASS_SAMPLER = 1 << 8,
};

/* A parameter, or a result. */
typedef struct {
    Type type;
    Type pointee;        /* of PASS_BY_VALUE */
    uint32_t align;      /* of what a pointer points at; 0 if not given */
    uint16_t slot_align; /* alignstack, or the annotations align and callalign; 0 if not given */
    uint16_t passing;
} Parameter;

/* A call's signature lists every argument; those from `fixed_count` on are the variable ones. */
typedef struct {
    Parameter result;
    Parameter *parameters;
    uint32_t count;
    uint32_t fixed_count;
    bool is_variadic;
    bool never_returns;
} Signature;

enum {
    FUNCTION_KERNEL = 1 << 0,
    FUNCTION_ALWAYS_INLINE = 1 << 1,
    FUNCTION_INLINE_HINT = 1 << 2,
    FUNCTION_NO_INLINE = 1 << 3,
    FUNCTION_NO_OPTIMIZE = 1 << 4,
    FUNCTION_CONVERGENT = 1 << 5,
    FUNCTION_FLUSH_F32 = 1 << 6, /* its denormal mode for f32 is preserve-sign */
    FUNCTION_UNSAFE_MATH = 1 << 7,
    FUNCTION_NO_JUMP_TABLES = 1 << 8,
    FUNCTION_MAY_BE_CALLED = 1 << 9, /* a kernel that device code names; see find_reachable */
    FUNCTION_NO_DUPLICATE = 1 << 10,
    /* Any other mode that flushes f32 operands; see opt/flush_denormals.c. */
    FUNCTION_FLUSHES_OPERANDS = 1 << 11,
    FUNCTION_FLUSHES_TO_POSITIVE = 1 << 12,
};

/* Zero stands for "not given" throughout. */
typedef struct {
    uint32_t max_threads[3];
    uint32_t required_threads[3];
    uint32_t cluster_size[3];
    uint32_t min_blocks;
    uint32_t max_registers;
    uint32_t max_cluster_rank;
    bool has_explicit_cluster; /* a cluster size is given, even one of zeros */
    bool blocks_are_clusters;
} LaunchBounds;

enum {
    VARIABLE_CONSTANT = 1 << 0,
    VARIABLE_EXTERNALLY_INITIALIZED = 1 << 1,
    VARIABLE_MANAGED = 1 << 2,
    VARIABLE_TEXTURE = 1 << 3,
    VARIABLE_SURFACE = 1 << 4,
    VARIABLE_SAMPLER = 1 << 5,
    VARIABLE_THREAD_LOCAL = 1 << 6,
    VARIABLE_FILLED_BY_CODE = 1 << 7, /* see move_address_tables */
    VARIABLE_NEVER_READ = 1 << 8,     /* see settle_variables, which also finds constants */
};

/* The low `size` bytes of an address, at `offset` in an initialiser. */
typedef struct {
    uint64_t offset;
    int64_t addend;
    SymbolId symbol;
    uint8_t space; /* the one that the address is taken in, which may not be the symbol's own */
    uint8_t size;
} Relocation;

typedef struct {
    const uint8_t *bytes; /* all of the variable's, or NULL if they are zero or undefined */
    const Relocation *relocations; /* by offset */
    uint32_t relocation_count;
    bool is_undefined;
} Initializer;

/* A reader's own record of one input file. */
typedef struct Unit Unit;

/* The same for its debug metadata; see debug/node.h. */
typedef struct DebugSource DebugSource;

typedef struct {
    String name;  /* as in the IR, unescaped; a number for a symbol with no name */
    String label; /* as in the output; see emit/names.h */
    Position position;
    uint8_t kind;
    uint8_t linkage;
    uint8_t space; /* as declared */
    bool is_defined;
    bool is_retained;    /* by llvm.used or llvm.compiler.used */
    uint16_t attributes; /* FUNCTION_ or VARIABLE_ bits */
    union {
        struct {
            Signature signature;
            LaunchBounds *bounds; /* NULL if there are none */
            Unit *unit;
            uint32_t body;      /* its number in the unit */
            uint32_t size;      /* about how many instructions the body has */
            Indices references; /* see read_references */
        } function;
        struct {
            Type type;
            uint32_t align;
            Initializer initializer;
        } variable;
        struct {
            SymbolId target;
            int64_t offset;
        } alias;
    };
} Symbol;

/* An entry of llvm.global_ctors or llvm.global_dtors. */
typedef struct {
    SymbolId function;
    uint32_t priority;
    bool is_destructor;
} Constructor;

/* Only `types` changes while functions are being compiled. */
typedef struct {
    Arena *arena;
    Sources *sources;
    Types *types;
    ARRAY(Symbol) symbols; /* in source order; the first is no symbol */
    NameTable exported;    /* the symbols that other files can name */
    ARRAY(Constructor) constructors;
    ARRAY(String) assembly;    /* the lines of `module asm` */
    ARRAY(String) debug_files; /* paths, by SourceLine.file - 1 */
    ARRAY(DebugSource *) debug_sources;
    bool has_debug_units;  /* with full debug information */
    bool is_for_debugger;  /* its target says so, which turns the assembler's optimiser off */
    String triple;         /* as the first input has it; may be empty */
    String source_name;    /* likewise */
    String library_prefix; /* the spec's */
    String gpu;            /* the first "target-cpu" attribute, or empty */
    String unknown_gpu;    /* the first that the target does not know, or empty */
    Position unknown_gpu_position;
    uint32_t version;           /* from +ptxNN in "target-features", or 0 */
    const Unit *deferring_unit; /* a library with functions that have no symbol yet, or NULL */
    uint64_t fingerprint;       /* that labels hold for now, or 0; see emit/names.h */
    bool declares_weak_data;    /* an extern_weak variable that is no empty class */
    bool shares_link_once;   /* a library names something that an input keeps only if it is used */
    bool has_address_tables; /* some variable is VARIABLE_FILLED_BY_CODE */
    bool has_unread_variables; /* or VARIABLE_NEVER_READ */
    bool reflects_flush;       /* the answers that module flags or options give to reflection */
    bool reflects_precise_sqrt;
} Module;

static inline Symbol *module_symbol(const Module *module, SymbolId id)
{
    return &module->symbols.items[id];
}

/* The function or variable behind any aliases; adds their offsets to `*offset`. */
static inline SymbolId module_resolve(const Module *module, SymbolId id, int64_t *offset)
{
    for (; module_symbol(module, id)->kind == SYMBOL_ALIAS;
         id = module_symbol(module, id)->alias.target)
        *offset += module_symbol(module, id)->alias.offset;
    return id;
}

/* The same, without the offset. */
static inline SymbolId module_aliasee(const Module *module, SymbolId id)
{
    int64_t offset = 0;
    return module_resolve(module, id, &offset);
}

static inline bool is_libdevice_name(const Module *module, String name)
{
    return module->library_prefix.length && string_starts_with(name, module->library_prefix);
}

/* Of a routine in legalize/runtime. */
static inline bool is_runtime_name(String name)
{
    return string_starts_with(name, STRING("__ptxc_"));
}

static inline bool symbol_is_link_once(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_LINK_ONCE || symbol->linkage == LINKAGE_LINK_ONCE_ODR;
}

/* Whether the linker may put a definition that means something else in its place. */
static inline bool symbol_is_replaceable(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_LINK_ONCE || symbol->linkage == LINKAGE_WEAK ||
           symbol->linkage == LINKAGE_COMMON;
}

/* Whether this very definition is the one that runs. The linker may keep another module's copy of a
 * link-once function, which may be less optimised and still read an argument. */
static inline bool symbol_is_exact(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_EXTERNAL;
}

static inline bool variable_is_extern_weak(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && !symbol->is_defined &&
           symbol->linkage == LINKAGE_WEAK;
}

/* A struct of one byte, as C++ lays out an empty class. Its address serves only as `this`, which is
 * never tested. */
static inline bool variable_is_empty_class(const Types *types, const Symbol *variable)
{
    Type type = variable->variable.type;
    return type_kind(type) == KIND_STRUCT && type_size(types, type) == 1;
}

static inline bool symbol_is_kernel(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && (symbol->attributes & FUNCTION_KERNEL);
}

#endif
