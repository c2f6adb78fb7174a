/* What --help prints. */
#ifndef PTXC_CLI_HELP_H
#define PTXC_CLI_HELP_H

extern const char HELP[];

#endif
