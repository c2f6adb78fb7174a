/* Every limit on the input. Past one, the error has the word "limit". man/ptxc.1 lists them. */
#ifndef PTXC_BASE_LIMITS_H
#define PTXC_BASE_LIMITS_H

enum {
    LIMIT_SOURCE_BYTES = 1 << 30,      /* all inputs, libraries and specs together */
    LIMIT_NESTING = 256,               /* of types, constants, aliases and YAML */
    LIMIT_INTEGER_BITS = 8192,         /* in one integer type */
    LIMIT_LANES = 16384,               /* in one vector type */
    LIMIT_ADDRESS_SPACE = 127,         /* the highest number */
    LIMIT_VALUE_BYTES = 1 << 20,       /* in one SSA value or by-value argument */
    LIMIT_VALUE_SCALARS = 1 << 16,     /* members and lanes, at any depth, of one SSA value */
    LIMIT_INITIALIZER_BYTES = 1 << 28, /* in one variable that is not all zeros */
    LIMIT_FRAME_BYTES = 1 << 30,       /* of one function's fixed stack */
    LIMIT_INSTRUCTIONS = 1 << 23,      /* in one function, at any stage */
    LIMIT_OPERANDS = 1 << 26,          /* in the lists of one function, at any stage */
    LIMIT_BITCODE_PARTS = 1 << 23,     /* decoded for one function, beyond one for each bit */
    LIMIT_SPEC_NODES = 1 << 20,        /* YAML nodes, with aliases expanded */
    LIMIT_SPEC_INSTANCES = 1 << 16,    /* rules and intrinsics, with axes expanded */
    LIMIT_SPEC_BYTES = 1 << 27,        /* of YAML, with aliases and axes expanded */
    LIMIT_SPEC_CHOICES = 1024,         /* rules for one operation and type, or forms of one name */
    LIMIT_THREADS = 64,
};

#endif
