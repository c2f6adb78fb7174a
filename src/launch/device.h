/* The jobs in which clang would run LLVM's NVPTX back end, and what runs in their place. */
#ifndef PTXC_LAUNCH_DEVICE_H
#define PTXC_LAUNCH_DEVICE_H

#include "launch/words.h"

bool writes_ptx(Words job);

/* Whether it leaves bitcode for LLVM to compile at link time. */
bool defers_ptx_to_linker(Words job);

/* A job that writes PTX, in two steps. */
typedef struct {
    Words front_end; /* the job, stopped at bitcode */
    Words back_end;  /* the command line of ptxc that goes on from there */
    const char *source;
    const char *libdevice; /* the one that clang chose, or NULL */
} DeviceJob;

/* `options` are the user's own for ptxc, which count over those that the job implies. */
DeviceJob split_device_job(Words job, Words options);

/* Only LLVM's passes split a coroutine into functions. So if the front end has left one in its
 * bitcode, this returns a job that writes that anew with them; otherwise no words. */
Words job_for_coroutines(const DeviceJob *job);

/* Returns a status as waitpid gives it. */
int run_back_end(const DeviceJob *job);

#endif
