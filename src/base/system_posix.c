#include "base/system.h"

#include "base/paths.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#define st_ctim st_ctimespec
#endif

enum { PERMISSIONS = 0777, NEW_FILE_PERMISSIONS = 0666, SECOND = 1000000000, HUGE_PAGE = 2 << 20 };

/* Files are stamped by a clock that moves once in each tick of the kernel. */
const int64_t system_time_lag = 12000000;

const char *system_error_text(int error) {
    return strerror(error);
}

const char *system_path(Arena *arena, const char *given) {
    (void)arena;
    return given;
}

size_t system_root_length(const char *path) {
    return *path == '/';
}

const char *system_fold_case(Arena *arena, const char *path) {
    (void)arena;
    return path;
}

const char *system_usable_name(Arena *arena, const char *name) {
    (void)arena;
    return name;
}

bool system_discards(const char *path) {
    return !strcmp(path, "/dev/null");
}

int system_descriptor(Arena *arena, const char *path) {
    const char *name = path_name(path);
    if (!*name || name[strspn(name, "0123456789")]) return NO_DESCRIPTOR;
    long number = strtol(name, NULL, 10);
    bool is_descriptor = !strcmp(path_canonical(arena, path),
                                 path_canonical(arena, path_join(arena, "/dev/fd", name)));
    return is_descriptor && number <= INT_MAX ? (int)number : NO_DESCRIPTOR;
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * SECOND + time.tv_nsec;
}

FileStatus system_status(const char *path) {
    struct stat status;
    if (stat(path, &status)) return (FileStatus){.error = errno};
    return (FileStatus){.is_regular = S_ISREG(status.st_mode),
                        .is_folder = S_ISDIR(status.st_mode),
                        .permissions = (int)(status.st_mode & PERMISSIONS),
                        .size = (uint64_t)status.st_size,
                        .device = status.st_dev,
                        .number = status.st_ino,
                        .changed = nanoseconds(status.st_ctim)};
}

int system_read(const char *path, uint8_t *data, size_t *size) {
    /* O_NONBLOCK: the path may have become a pipe since it was examined. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return errno;
    size_t done = 0;
    ssize_t got = 1;
    while (done < *size && (got = read(descriptor, data + done, *size - done)) > 0)
        done += (size_t)got;
    int error = got < 0 ? errno : 0;
    close(descriptor);
    *size = done;
    return error;
}

static int write_bytes(int descriptor, Bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t put = write(descriptor, contents.data + done, contents.size - done);
        if (put >= 0) done += (size_t)put;
        if (put < 0 && errno != EINTR) return errno;
    }
    return 0;
}

static int write_and_close(int descriptor, Bytes contents) {
    int error = write_bytes(descriptor, contents);
    return close(descriptor) && !error ? errno : error;
}

int system_create(const char *path, int permissions, Bytes contents) {
    mode_t mode = permissions == USUAL_PERMISSIONS ? NEW_FILE_PERMISSIONS : (mode_t)permissions;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) return errno;
    /* This undoes the umask. It fails on file systems with no permissions to keep, such as FAT. */
    if (permissions != USUAL_PERMISSIONS) fchmod(descriptor, mode);
    return write_and_close(descriptor, contents);
}

int system_write_in_place(const char *path, int descriptor, Bytes contents) {
    /* Opening a descriptor's file again would lose its position, and whether it appends. */
    if (descriptor != NO_DESCRIPTOR) return write_bytes(descriptor, contents);
    descriptor = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, contents);
}

int system_rename(const char *from, const char *to) {
    return rename(from, to) ? errno : 0;
}

int system_remove(const char *path) {
    return unlink(path) ? errno : 0;
}

int system_touch(const char *path) {
    return utimensat(AT_FDCWD, path, NULL, 0) ? errno : 0;
}

int system_make_folder(const char *path) {
    return mkdir(path, PERMISSIONS) ? errno : 0;
}

typedef struct {
    Arena *arena;
    DIR *folder;
    Names *names;
} Listing;

static void read_names(void *context) {
    Listing *listing = context;
    for (const struct dirent *entry; (entry = readdir(listing->folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *PUSH(listing->arena, listing->names) = arena_strdup(listing->arena, entry->d_name);
}

int system_list_folder(Arena *arena, const char *folder, Names *names) {
    Listing listing = {arena, opendir(folder), names};
    if (!listing.folder) return errno;
    bool complete = arena_guard(read_names, &listing);
    closedir(listing.folder);
    if (!complete) arena_exhausted();
    return 0;
}

const char *system_real_path(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_strdup(arena, resolved) : NULL;
}

const char *system_read_link(Arena *arena, const char *path) {
    char text[PATH_MAX];
    ssize_t length = readlink(path, text, sizeof text);
    return length < 0 ? NULL : arena_strndup(arena, text, (size_t)length);
}

bool system_pattern_matches_others(const char *path) {
    glob_t found = {0};
    bool others = !glob(path, GLOB_NOSORT, NULL, &found) &&
                  (found.gl_pathc > 1 || strcmp(found.gl_pathv[0], path) != 0);
    globfree(&found);
    return others;
}

bool system_lock(const char *folder, bool wait, int *lock) {
    if (*lock == NO_DESCRIPTOR) *lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return *lock < 0 || !flock(*lock, wait ? LOCK_EX : LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK;
}

void system_unlock(int lock) {
    if (lock != NO_DESCRIPTOR) close(lock);
}

int64_t system_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

void system_sleep(int64_t duration) {
    nanosleep(&(struct timespec){.tv_sec = duration / SECOND, .tv_nsec = duration % SECOND}, NULL);
}

long system_process_id(void) {
    return getpid();
}

bool system_process_has_ended(long id) {
    return id > 0 && id <= INT_MAX && kill((pid_t)id, 0) && errno == ESRCH;
}

void system_after_fork(void (*reset)(void)) {
    pthread_atfork(NULL, NULL, reset);
}

const char *system_own_file(Arena *arena) {
    static const char library[] = "libscml2spr", running_program[] = "/proc/self/exe";
    Dl_info object = {0};
    const char *name = dladdr(library, &object) && object.dli_fname ? object.dli_fname : "";
    /* For a program, glibc gives only argv[0]. macOS has no /proc, and gives the whole path. */
    bool is_library = strstr(path_name(name), library);
    if (!is_library && system_status(running_program).is_regular) return running_program;
    return is_library || strchr(name, '/') ? arena_strdup(arena, name) : "";
}

int system_processors(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

/* Linux often queues a new thread behind its creator for longer than a whole draft takes. */
void system_move_away(pthread_t thread) {
#ifdef __GLIBC__
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed)) return;
    cpu_set_t others = allowed;
    CPU_CLR(here, &others);
    if (!pthread_setaffinity_np(thread, sizeof others, &others))
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#else
    (void)thread;
#endif
}

void system_yield(void) {
    sched_yield();
}

void *system_allocate(size_t size) {
    void *memory = NULL;
    if (posix_memalign(&memory, HUGE_PAGE, size)) return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

void system_free(void *memory) {
    free(memory);
}

bool system_in_c_locale(void (*work)(void *context), void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return false;
    locale_t before = uselocale(plain);
    work(context);
    uselocale(before);
    freelocale(plain);
    return true;
}

void system_arguments(Arena *arena, int *count, char ***words) {
    (void)arena, (void)count, (void)words;
}

void system_prepare_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Otherwise an output file could take a closed stream's number, and get its text. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) return;
}

void system_print_to_stderr(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

bool system_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}
