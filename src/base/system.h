/* All that is asked of the operating system. Each system has one file that provides it:
 * system_posix.c or system_windows.c. An `int` result is 0 or an errno value, unless its comment
 * says otherwise. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/bytes.h"
#include "base/names.h"

#include <pthread.h>

typedef struct {
    int error; /* when nothing is there; the rest is then zero */
    bool is_regular, is_folder;
    int permissions;
    uint64_t size, device, number; /* no two files have both of the last two in common */
    int64_t changed;               /* on the clock of `system_now` */
} FileStatus;

enum { NO_DESCRIPTOR = -1, USUAL_PERMISSIONS = -1 };

const char *system_error_text(int error);

/* Inside the program, paths are UTF-8 and only "/" separates their names. Every path from a user
 * comes in through this. */
const char *system_path(Arena *arena, const char *given);
/* The length of a leading "/", "C:/" or "//server/share/"; 0 for a relative path. */
size_t system_root_length(const char *path);
/* The same text for any two paths that differ in nothing that the system tells apart. */
const char *system_fold_case(Arena *arena, const char *path);
/* `name`, changed if the system would take it for a device or drop some of it. */
const char *system_usable_name(Arena *arena, const char *name);
/* Whether a canonical path is the null device. */
bool system_discards(const char *path);
/* N if `path` is a name of this process's descriptor N, as /dev/fd/N is; or NO_DESCRIPTOR. */
int system_descriptor(Arena *arena, const char *path);

/* Links are followed. */
FileStatus system_status(const char *path);
/* Reads at most `*size` bytes, which becomes the number read. */
int system_read(const char *path, uint8_t *data, size_t *size);
/* Writes a file that does not exist yet. */
int system_create(const char *path, int permissions, Bytes contents);
/* Writes to a device or a pipe: through `descriptor`, if there is one. */
int system_write_in_place(const char *path, int descriptor, Bytes contents);
/* Replaces whatever file `to` names, in one step. */
int system_rename(const char *from, const char *to);
int system_remove(const char *path);
/* Makes a file's time the present. */
int system_touch(const char *path);
int system_make_folder(const char *path);
/* Adds the names in a folder, without "." and "..", in any order. */
int system_list_folder(Arena *arena, const char *folder, Names *names);
/* An existing path in its one absolute spelling, or NULL. */
const char *system_real_path(Arena *arena, const char *path);
/* The text of a symbolic link, or NULL for anything else. */
const char *system_read_link(Arena *arena, const char *path);
/* Whether `path`, read as a shell pattern, matches some file other than itself. */
bool system_pattern_matches_others(const char *path);

/* Takes a folder from other processes, until `system_unlock` or the end of this one. Returns false
 * if another has it and `wait` is not set. Where locks do not work, it succeeds without one.
 * `*lock` starts as NO_DESCRIPTOR. */
bool system_lock(const char *folder, bool wait, int *lock);
void system_unlock(int lock);

/* All in nanoseconds. A file that is changed `system_time_lag` after a moment is stamped later. */
extern const int64_t system_time_lag;
int64_t system_now(void);
void system_sleep(int64_t duration);

long system_process_id(void);
bool system_process_has_ended(long id);
/* Has the child of any later fork call `reset`. */
void system_after_fork(void (*reset)(void));
/* The file of the program or the shared library that holds this code, or "". */
const char *system_own_file(Arena *arena);
/* How many this process may use. */
int system_processors(void);
/* Sends a new thread to a processor other than the caller's, from where it may go anywhere. */
void system_move_away(pthread_t thread);
/* Lets another thread have this processor, if one is waiting for it. */
void system_yield(void);

/* Memory on the largest pages that there are, or NULL. */
void *system_allocate(size_t size);
void system_free(void *memory);

/* Runs `work`, which must not unwind, in the C locale on this thread alone; false if it cannot. */
bool system_in_c_locale(void (*work)(void *context), void *context);

/* For a program's start: makes `main`'s arguments UTF-8. */
void system_arguments(Arena *arena, int *count, char ***words);
/* Also for its start: the standard streams pass bytes unchanged, and a failed write is an error and
 * not the end of the process. */
void system_prepare_streams(void);
/* Hands the text over in one piece, so that no character is cut and no other program interrupts. */
void system_print_to_stderr(const char *format, ...) __attribute__((format(PRINTF_DIALECT, 1, 2)));
bool system_stderr_is_terminal(void);

#endif
