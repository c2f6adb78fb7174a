/* Where NVIDIA's library of mathematical functions is installed. */
#ifndef PTXC_CLI_LIBDEVICE_H
#define PTXC_CLI_LIBDEVICE_H

/* NULL if it is nowhere. man/ptxc.1 gives the order of the search. */
const char *locate_libdevice(void);

#endif
