#include "emulator.h"

#include "base/file.h"
#include "exporters/nds/nds.h"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MESON_SKIP = 77, MOST_BOOT_FRAMES = 600, WHITE = 0x7FFF };

static void insist(bool holds, const char *problem) {
    if (holds) return;
    fprintf(stderr, "emulator: %s\n", problem);
    exit(EXIT_FAILURE);
}

static const char *environment(const char *variable) {
    const char *value = getenv(variable);
    insist(value, "run this through `meson test`, which says where the built files are");
    return value;
}

/* Leaves the core's path in DESMUME_CORE. */
static bool find_core(void) {
    const char *chosen = getenv("DESMUME_CORE");
    if (chosen) return access(chosen, R_OK) == 0;
    glob_t matches;
    if (glob("/usr/{lib/*,lib,lib64}/libretro/desmume_libretro.so", GLOB_BRACE, NULL, &matches))
        return false;
    setenv("DESMUME_CORE", matches.gl_pathv[0], true);
    globfree(&matches);
    return true;
}

void emulator_require(void) {
    if (find_core()) return;
    const char *ci = getenv("CI");
    fputs("There is no emulator core: install libretro-desmume, or set DESMUME_CORE.\n", stderr);
    exit(ci && *ci ? EXIT_FAILURE : MESON_SKIP);
}

static void launch(Emulator *emulator, const char *rom_path) {
    int input[2], output[2];
    insist(!pipe2(input, O_CLOEXEC) && !pipe2(output, O_CLOEXEC), "cannot make pipes");
    fcntl(output[0], F_SETPIPE_SZ, (int)sizeof(Screens)); /* a frame in one write, where allowed */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    const char *command[] = {environment("FRONT_END"), environment("DESMUME_CORE"), rom_path, NULL};
    insist(!posix_spawn(&emulator->process, command[0], &actions, NULL, (char **)command, environ),
           "cannot start the front end");
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    emulator->buttons = fdopen(input[1], "wb");
    emulator->pictures = fdopen(output[0], "rb");
    insist(emulator->buttons && emulator->pictures, "cannot open the pipes");
}

void emulator_frame(Emulator *emulator, unsigned buttons) {
    uint16_t held = (uint16_t)buttons;
    insist(fwrite(&held, sizeof held, 1, emulator->buttons) == 1 && !fflush(emulator->buttons) &&
               fread(&emulator->screens, sizeof(Screens), 1, emulator->pictures) == 1,
           "the front end stopped");
}

/* Programs keep both screens white until they have something to show. */
static bool is_blank(const Screens *screens) {
    return screens->pixels[SPR_MAIN_SCREEN][0][0] == WHITE &&
           screens->pixels[SPR_SUB_SCREEN][0][0] == WHITE;
}

Emulator *emulator_boot(Arena *arena, Bytes rom) {
    const char *folder = getenv("TMPDIR");
    char *path = arena_printf(arena, "%s/scml2spr-XXXXXX.nds", folder ? folder : "/tmp");
    int file = mkstemps(path, sizeof ".nds" - 1);
    insist(file >= 0 && write(file, rom.data, rom.size) == (ssize_t)rom.size && !close(file),
           "cannot write the ROM");

    Emulator *emulator = NEW(arena, Emulator);
    launch(emulator, path);
    emulator_frame(emulator, 0);
    unlink(path);
    while (is_blank(&emulator->screens)) {
        insist(++emulator->boot_frames < MOST_BOOT_FRAMES, "the ROM never showed a picture");
        emulator_frame(emulator, 0);
    }
    return emulator;
}

void emulator_stop(Emulator *emulator) {
    int status = -1;
    fclose(emulator->buttons);
    fclose(emulator->pictures);
    waitpid(emulator->process, &status, 0);
    insist(status == 0, "the front end failed");
}

Bytes built_file(Arena *arena, const char *variable) {
    Bytes contents = {0};
    const char *problem = file_try_read(arena, environment(variable), SIZE_MAX / 2, &contents);
    insist(!problem, arena_printf(arena, "cannot read %s", environment(variable)));
    return contents;
}

Bytes rom_of(Arena *arena, const char *variable, const Bytes *parts, int part_count) {
    Report *report = s2s_report_create();
    Bytes rom = {0};
    NdsBanner banner = {.title = "Test"};
    bool made =
        encode_nds(arena, &banner, built_file(arena, variable), parts, part_count, &rom, report);
    s2s_report_destroy(report);
    insist(made, "the ROM is too large");
    return rom;
}
