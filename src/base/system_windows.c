/* Paths go to Windows as UTF-16, so that neither the user's code page nor MAX_PATH limits them. */
#include "base/system.h"

#include "base/maths.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2 };
enum { LONGEST_PATH = 4096, LONGEST_PLAIN_PATH = MAX_PATH - 13, LARGEST_TRANSFER = 1 << 24 };
enum { MILLISECOND = 1000000, FILE_TIME_UNIT = 100, RENAME_TRIES = 20, RENAME_PAUSE_MS = 50 };
/* What stands for a file's permissions here. */
enum { KEPT_ATTRIBUTES = FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN };

static const int64_t file_time_of_1970 = 116444736000000000;

/* Files are stamped by a clock that ticks every 15.6 ms, and a sleep may end one tick early. */
const int64_t system_time_lag = 32 * MILLISECOND;

typedef struct {
    int error;
    wchar_t text[LONGEST_PATH];
} WidePath;

static int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    default: return EIO;
    }
}

const char *system_error_text(int error) {
    switch (error) {
    case EBUSY: return "another program has it open";
    case EINVAL: return "Windows does not allow this name";
    case ENODEV: return "Windows keeps this name for a device";
    default: return strerror(error);
    }
}

static char *to_utf8(Arena *arena, const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = NEW_ARRAY(arena, char, size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return !wcsncmp(text, start, wcslen(start));
}

static WidePath absolute(const char *path) {
    wchar_t given[LONGEST_PATH];
    WidePath full = {.error = *path ? ENAMETOOLONG : ENOENT};
    if (!*path || !MultiByteToWideChar(CP_UTF8, 0, path, -1, given, LONGEST_PATH)) return full;
    DWORD length = GetFullPathNameW(given, LONGEST_PATH - sizeof "\\\\?\\UNC", full.text, NULL);
    if (!length)
        full.error = last_error();
    else if (length < LONGEST_PATH - sizeof "\\\\?\\UNC")
        full.error = 0;
    return full;
}

/* The form that the calls on files take. Windows turns even "out/aux.spr" into a device, where an
 * output would be lost, so the only device that a plain name may reach is NUL. */
static WidePath native(const char *path) {
    WidePath full = absolute(path);
    bool is_device = starts_with(full.text, L"\\\\.\\");
    if (is_device && strncmp(path, "//", 2) != 0 && !system_discards(path)) full.error = ENODEV;
    size_t length = wcslen(full.text);
    if (is_device || length <= LONGEST_PLAIN_PATH || starts_with(full.text, L"\\\\?\\"))
        return full;
    bool on_server = *full.text == '\\';
    WidePath extended = {0};
    wcscpy(extended.text, on_server ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(extended.text, full.text + on_server);
    return extended;
}

static const char *from_native(Arena *arena, const wchar_t *path) {
    if (starts_with(path, L"\\\\?\\UNC\\"))
        return system_path(arena,
                           arena_printf(arena, "/%s", to_utf8(arena, wcschr(path, 'C') + 1)));
    return system_path(arena, to_utf8(arena, path + (starts_with(path, L"\\\\?\\") ? 4 : 0)));
}

const char *system_path(Arena *arena, const char *given) {
    if (!strcmp(given, "/dev/null")) return "NUL"; /* for a Makefile that serves both systems */
    char *path = arena_strdup(arena, given);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));) *backslash = '/';
    return path;
}

size_t system_root_length(const char *path) {
    if ((unsigned)((*path | ' ') - 'a') < 26 && path[1] == ':') return path[2] == '/' ? 3 : 2;
    if (strncmp(path, "//", 2) != 0) return *path == '/';
    const char *share = strchr(path + 2, '/'), *end = share ? strchr(share + 1, '/') : NULL;
    return end ? (size_t)(end + 1 - path) : strlen(path);
}

const char *system_fold_case(Arena *arena, const char *path) {
    int count = MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0);
    wchar_t *text = NEW_ARRAY(arena, wchar_t, count + 1);
    MultiByteToWideChar(CP_UTF8, 0, path, -1, text, count);
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, text, count, text, count);
    return to_utf8(arena, text);
}

static bool is_device_name(const char *name, size_t length) {
    static const char *const plain[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const numbers[] = {"0", "1", "2", "3", "4", "5", "6",
                                          "7", "8", "9", "¹", "²", "³"};
    for (int i = 0; i < COUNT_OF(plain); i++)
        if (length == strlen(plain[i]) && !_strnicmp(name, plain[i], length)) return true;
    if (_strnicmp(name, "com", 3) != 0 && _strnicmp(name, "lpt", 3) != 0) return false;
    for (int i = 0; i < COUNT_OF(numbers); i++)
        if (length == 3 + strlen(numbers[i]) && !strncmp(name + 3, numbers[i], length - 3))
            return true;
    return false;
}

const char *system_usable_name(Arena *arena, const char *name) {
    size_t stem = strcspn(name, ".");
    while (stem && name[stem - 1] == ' ') stem--;
    if (is_device_name(name, stem))
        name = arena_printf(arena, "%.*s_%s", (int)stem, name, name + stem);
    /* Windows would drop a last dot or space. */
    return *name && strchr(". ", name[strlen(name) - 1]) ? arena_printf(arena, "%s_", name) : name;
}

bool system_discards(const char *path) {
    return !_stricmp(path_name(path), "nul");
}

static int standard_stream(const char *path) {
    if (!strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/fd/1")) return STANDARD_OUTPUT;
    if (!strcmp(path, "/dev/stderr") || !strcmp(path, "/dev/fd/2")) return STANDARD_ERROR;
    return NO_DESCRIPTOR;
}

int system_descriptor(Arena *arena, const char *path) {
    (void)arena;
    return standard_stream(path);
}

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

/* Everything is shared, so that an editor can save a file while it is being read. */
static int open_file(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *file) {
    WidePath wide = native(path);
    if (wide.error) return wide.error;
    *file = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                        NULL, disposition, flags, NULL);
    return *file == INVALID_HANDLE_VALUE ? last_error() : 0;
}

static int open_to_examine(const char *path, HANDLE *file) {
    return open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, file);
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static int64_t nanoseconds(int64_t file_time) {
    return file_time > file_time_of_1970 ? (file_time - file_time_of_1970) * FILE_TIME_UNIT : 0;
}

static FileStatus status_of(HANDLE file) {
    if (GetFileType(file) != FILE_TYPE_DISK) return (FileStatus){0};
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &about) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return (FileStatus){.error = last_error()};
    bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    /* FAT keeps no time of change. */
    LARGE_INTEGER changed = times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime;
    return (FileStatus){.is_regular = !is_folder,
                        .is_folder = is_folder,
                        .permissions = (int)(about.dwFileAttributes & KEPT_ATTRIBUTES),
                        .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
                        .device = about.dwVolumeSerialNumber,
                        .number = joined(about.nFileIndexHigh, about.nFileIndexLow),
                        .changed = nanoseconds(changed.QuadPart)};
}

FileStatus system_status(const char *path) {
    if (standard_stream(path) != NO_DESCRIPTOR) return status_of(handle_of(standard_stream(path)));
    HANDLE file;
    int error = open_to_examine(path, &file);
    if (error) return (FileStatus){.error = error};
    FileStatus status = status_of(file);
    CloseHandle(file);
    return status;
}

static DWORD next_transfer(size_t left) {
    return left < LARGEST_TRANSFER ? (DWORD)left : LARGEST_TRANSFER;
}

int system_read(const char *path, uint8_t *data, size_t *size) {
    HANDLE file;
    int error = open_file(path, GENERIC_READ, OPEN_EXISTING, 0, &file);
    if (error) return error;
    size_t done = 0;
    for (DWORD got = 1; done < *size && got && !error; done += got)
        if (!ReadFile(file, data + done, next_transfer(*size - done), &got, NULL))
            error = last_error();
    CloseHandle(file);
    *size = done;
    return error;
}

static int write_bytes(HANDLE file, Bytes contents) {
    DWORD put = 0;
    for (size_t done = 0; done < contents.size; done += put)
        if (!WriteFile(file, contents.data + done, next_transfer(contents.size - done), &put, NULL))
            return last_error();
    return 0;
}

static int write_file(const char *path, DWORD disposition, DWORD attributes, Bytes contents) {
    HANDLE file;
    int error = open_file(path, GENERIC_WRITE, disposition, attributes, &file);
    if (error) return error;
    error = write_bytes(file, contents);
    return !CloseHandle(file) && !error ? last_error() : error;
}

int system_create(const char *path, int permissions, Bytes contents) {
    DWORD attributes = permissions == USUAL_PERMISSIONS ? 0 : (DWORD)permissions;
    return write_file(path, CREATE_NEW, attributes, contents);
}

int system_write_in_place(const char *path, int descriptor, Bytes contents) {
    if (descriptor != NO_DESCRIPTOR) return write_bytes(handle_of(descriptor), contents);
    return path_is_folder(path) ? EISDIR : write_file(path, OPEN_EXISTING, 0, contents);
}

/* Windows neither replaces nor deletes a read-only file. Returns whether this was one. */
static bool set_read_only(const wchar_t *path, bool wanted) {
    DWORD old = GetFileAttributesW(path);
    if (old == INVALID_FILE_ATTRIBUTES) return false;
    bool was = old & FILE_ATTRIBUTE_READONLY;
    if (was != wanted) SetFileAttributesW(path, old ^ FILE_ATTRIBUTE_READONLY);
    return was;
}

/* A file that is open elsewhere is "denied" too, and a virus scanner opens each new one briefly. */
static int move_patiently(const wchar_t *from, const wchar_t *to) {
    for (int tries = 0; tries < RENAME_TRIES; tries++) {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) return 0;
        int error = last_error();
        if (error != EACCES && error != EBUSY) return error;
        Sleep(RENAME_PAUSE_MS);
    }
    return EBUSY;
}

int system_rename(const char *from, const char *to) {
    WidePath source = native(from), target = native(to);
    if (source.error || target.error) return source.error ? source.error : target.error;
    bool was_read_only = set_read_only(target.text, false);
    int error = move_patiently(source.text, target.text);
    if (error) set_read_only(target.text, was_read_only);
    return error;
}

int system_remove(const char *path) {
    WidePath wide = native(path);
    if (wide.error) return wide.error;
    set_read_only(wide.text, false);
    return DeleteFileW(wide.text) ? 0 : last_error();
}

int system_touch(const char *path) {
    HANDLE file;
    int error = open_file(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0, &file);
    if (error) return error;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    if (!SetFileTime(file, NULL, NULL, &now)) error = last_error();
    CloseHandle(file);
    return error;
}

int system_make_folder(const char *path) {
    WidePath wide = native(path);
    if (wide.error || system_discards(path)) return wide.error ? wide.error : ENODEV;
    return CreateDirectoryW(wide.text, NULL) ? 0 : last_error();
}

typedef struct {
    Arena *arena;
    HANDLE search;
    WIN32_FIND_DATAW entry;
    Names *names;
} Listing;

static void read_names(void *context) {
    Listing *listing = context;
    const wchar_t *name = listing->entry.cFileName;
    do {
        if (wcscmp(name, L".") != 0 && wcscmp(name, L"..") != 0)
            *PUSH(listing->arena, listing->names) = to_utf8(listing->arena, name);
    } while (FindNextFileW(listing->search, &listing->entry));
}

int system_list_folder(Arena *arena, const char *folder, Names *names) {
    FileStatus status = system_status(folder);
    if (!status.is_folder) return status.error ? status.error : ENOTDIR;
    WidePath pattern = native(path_join(arena, folder, "*"));
    if (pattern.error) return pattern.error;
    Listing listing = {.arena = arena, .names = names};
    listing.search = FindFirstFileW(pattern.text, &listing.entry);
    /* A drive's root has no "." to find. */
    if (listing.search == INVALID_HANDLE_VALUE) return last_error() == ENOENT ? 0 : last_error();
    bool complete = arena_guard(read_names, &listing);
    FindClose(listing.search);
    if (!complete) arena_exhausted();
    return 0;
}

/* Links to folders are not followed, because Windows takes ".." by the text of a path alone. */
const char *system_real_path(Arena *arena, const char *path) {
    WidePath wide = native(path);
    if (wide.error || GetFileAttributesW(wide.text) == INVALID_FILE_ATTRIBUTES) return NULL;
    GetLongPathNameW(wide.text, wide.text, LONGEST_PATH); /* for names such as PROGRA~1 */
    if (wide.text[1] == ':') wide.text[0] = towupper(wide.text[0]);
    return from_native(arena, wide.text);
}

static bool is_symbolic_link(const char *path) {
    WidePath wide = native(path);
    WIN32_FIND_DATAW entry;
    HANDLE search = wide.error ? INVALID_HANDLE_VALUE : FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
}

const char *system_read_link(Arena *arena, const char *path) {
    HANDLE file;
    if (!is_symbolic_link(path) || open_to_examine(path, &file)) return NULL;
    wchar_t target[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, target, LONGEST_PATH, 0);
    CloseHandle(file);
    return length && length < LONGEST_PATH ? from_native(arena, target) : NULL;
}

/* No name here holds * or ?, and the system has no patterns with [ ]. */
bool system_pattern_matches_others(const char *path) {
    (void)path;
    return false;
}

/* A folder cannot be locked, so a file in it is. */
bool system_lock(const char *folder, bool wait, int *lock) {
    if (*lock == NO_DESCRIPTOR) {
        char path[4 * LONGEST_PATH];
        snprintf(path, sizeof path, "%s/.lock", folder);
        HANDLE file;
        if (open_file(path, GENERIC_WRITE, OPEN_ALWAYS, 0, &file)) return true;
        *lock = _open_osfhandle((intptr_t)file, 0);
    }
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return *lock == NO_DESCRIPTOR ||
           LockFileEx(handle_of(*lock), flags, 0, 1, 0, &(OVERLAPPED){0}) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void system_unlock(int lock) {
    if (lock == NO_DESCRIPTOR) return;
    UnlockFileEx(handle_of(lock), 0, 1, 0, &(OVERLAPPED){0}); /* a close frees it only later */
    _close(lock);
}

int64_t system_now(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return nanoseconds((int64_t)joined(now.dwHighDateTime, now.dwLowDateTime));
}

void system_sleep(int64_t duration) {
    Sleep((DWORD)((duration + MILLISECOND - 1) / MILLISECOND));
}

long system_process_id(void) {
    return (long)GetCurrentProcessId();
}

bool system_process_has_ended(long id) {
    if (id <= 0) return false;
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) return GetLastError() == ERROR_INVALID_PARAMETER;
    bool ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return ended;
}

void system_after_fork(void (*reset)(void)) {
    (void)reset;
}

const char *system_own_file(Arena *arena) {
    static const wchar_t within[] = L"";
    HMODULE module;
    wchar_t path[LONGEST_PATH];
    bool found = GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                        GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                    within, &module) &&
                 GetModuleFileNameW(module, path, LONGEST_PATH);
    return found ? from_native(arena, path) : "";
}

int system_processors(void) {
    DWORD_PTR allowed = 1, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return __builtin_popcountll(allowed);
}

void system_move_away(pthread_t thread) {
    (void)thread;
}

void system_yield(void) {
    SwitchToThread();
}

void *system_allocate(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void system_free(void *memory) {
    VirtualFree(memory, 0, MEM_RELEASE);
}

/* msvcrt.dll has one locale for all threads, but only a program that embeds the library sets it. */
bool system_in_c_locale(void (*work)(void *context), void *context) {
    if (!strcmp(setlocale(LC_NUMERIC, NULL), "C")) {
        work(context);
        return true;
    }
    char *before = _strdup(setlocale(LC_NUMERIC, NULL));
    if (!before) return false;
    int scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_NUMERIC, "C");
    work(context);
    setlocale(LC_NUMERIC, before);
    if (scope > 0) _configthreadlocale(scope);
    free(before);
    return true;
}

/* The C library's own parser of the command line, which its headers leave out. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *mode);

/* `main` gets its words in the user's code page, and no shell here expands *.spr. */
void system_arguments(Arena *arena, int *count, char ***words) {
    wchar_t **wide, **environment;
    if (__wgetmainargs(count, &wide, &environment, true, &(int){0}) < 0) arena_exhausted();
    *words = NEW_ARRAY(arena, char *, *count + 1);
    for (int i = 0; i < *count; i++) (*words)[i] = to_utf8(arena, wide[i]);
}

/* The console belongs to the shell, which gets it back as it was. */
static struct {
    UINT code_page;
    DWORD mode;
} console;

static void restore_console(void) {
    if (console.code_page) SetConsoleOutputCP(console.code_page);
    if (console.mode) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), console.mode);
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    restore_console();
    return FALSE;
}

void system_prepare_streams(void) {
    _setmode(STANDARD_OUTPUT, _O_BINARY);
    _setmode(STANDARD_ERROR, _O_BINARY);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &console.mode))
        SetConsoleMode(errors, console.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    console.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

/* With no buffer, MinGW's printf writes byte by byte. */
void system_print_to_stderr(const char *format, ...) {
    static char buffer[4096];
    va_list arguments;
    va_start(arguments, format);
    _lock_file(stderr);
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    vfprintf(stderr, format, arguments);
    fflush(stderr);
    setvbuf(stderr, NULL, _IONBF, 0);
    _unlock_file(stderr);
    va_end(arguments);
}

bool system_stderr_is_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
