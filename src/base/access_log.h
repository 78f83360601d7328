/* Which files and folders some work depended on, for --watch. Every read and write of the process
 * is noted while a log is open, so the log is right for work that failed half-way too. */
#ifndef BASE_ACCESS_LOG_H
#define BASE_ACCESS_LOG_H

#include "base/bytes.h"

/* Open and close the log while no other thread is working. It lives in a child of `arena`. */
void access_log_open(Arena *arena);
void access_log_close(void);

/* Call these before the access. They are safe on any thread, and do nothing while it is closed. */
void access_log_read(const char *path);
void access_log_write(const char *path);

/* Fingerprints of all that was read and not written. A folder counts by the names in it, less
 * hidden ones and those that were written. */
typedef struct {
    Bytes then; /* as each was when it was first read */
    Bytes now;
} InputStates;

/* Safe on any thread. The log must be open. */
InputStates access_log_states(Arena *arena);

#endif
