/* AddressSanitizer sees a job's memory as a few large regions, unless it is told which bytes are in
 * use. In any other build, all of this is nothing. */
#ifndef PTXC_BASE_SANITIZER_H
#define PTXC_BASE_SANITIZER_H

#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT(bugprone-reserved-identifier) */
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define HAS_ADDRESS_SANITIZER 1
#else
#define HAS_ADDRESS_SANITIZER 0
#define ASAN_POISON_MEMORY_REGION(start, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(start, size) (void)0
#endif

/* The poisoned bytes that follow each chunk, and each allocation in an arena. */
enum { RED_ZONE = HAS_ADDRESS_SANITIZER ? 32 : 0 };

#endif
