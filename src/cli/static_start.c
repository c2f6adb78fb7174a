/* Linked only into the static executable, and only if the C library lets it be.
 *
 * glibc's start-up asks /proc where the program lies, in case it should call dlopen. ptxc never
 * does, and the question costs a twentieth of a small compile. So it gets glibc's own answer for
 * "unknown" at once. */

const char *_dl_get_origin(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return (const char *)-1; /* NOLINT(performance-no-int-to-ptr) */
}
