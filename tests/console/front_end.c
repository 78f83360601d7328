/* front-end CORE.so ROM.nds: runs a libretro DS core a frame at a time, as link.h describes, until
 * its input ends. It is a process of its own because the core would not survive the sanitizers. */
#include "link.h"

#include <dlfcn.h>
#include <libretro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* libretro's callbacks carry no context. */
static Screens screens;
static uint16_t buttons;

static _Noreturn void give_up(const char *problem, const char *subject) {
    fprintf(stderr, "front-end: %s: %s\n", problem, subject);
    _exit(1);
}

static void discard_log(enum retro_log_level level, const char *format, ...) {
    (void)level;
    (void)format;
}

static const char *setting(const char *key) {
    if (strcmp(key, "desmume_cpu_mode") == 0) return "interpreter"; /* it times every instruction */
    if (strcmp(key, "desmume_load_to_memory") == 0) return "enable";
    return strcmp(key, "desmume_screens_layout") == 0 ? "top/bottom" : NULL;
}

static bool answer(unsigned question, void *data) {
    if (question == RETRO_ENVIRONMENT_GET_VARIABLE) {
        struct retro_variable *asked = data;
        asked->value = setting(asked->key);
        return asked->value;
    }
    if (question == RETRO_ENVIRONMENT_GET_LOG_INTERFACE)
        *(struct retro_log_callback *)data = (struct retro_log_callback){discard_log};
    else if (question == RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY)
        *(const char **)data = "/dev/null"; /* so that it leaves no save file */
    else
        return question == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT &&
               *(const enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_RGB565;
    return true;
}

static void keep_picture(const void *data, unsigned width, unsigned height, size_t pitch) {
    if (!data || width != SCREEN_WIDTH || height != 2 * SCREEN_HEIGHT)
        give_up("unexpected picture", "it should be two screens, one above the other");
    for (unsigned line = 0; line < height; line++) {
        const uint16_t *from = (const uint16_t *)data + line * pitch / sizeof *from;
        uint16_t *to = screens.pixels[line / SCREEN_HEIGHT][line % SCREEN_HEIGHT];
        for (unsigned x = 0; x < width; x++)
            to[x] = (uint16_t)DS_RGB(from[x] >> 11, from[x] >> 6 & 31, from[x] & 31);
    }
}

static int16_t is_held(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const uint16_t wiring[] = {[RETRO_DEVICE_ID_JOYPAD_A] = BUTTON_A,
                                      [RETRO_DEVICE_ID_JOYPAD_B] = BUTTON_B,
                                      [RETRO_DEVICE_ID_JOYPAD_SELECT] = BUTTON_SELECT,
                                      [RETRO_DEVICE_ID_JOYPAD_START] = BUTTON_START,
                                      [RETRO_DEVICE_ID_JOYPAD_RIGHT] = BUTTON_RIGHT,
                                      [RETRO_DEVICE_ID_JOYPAD_LEFT] = BUTTON_LEFT,
                                      [RETRO_DEVICE_ID_JOYPAD_UP] = BUTTON_UP,
                                      [RETRO_DEVICE_ID_JOYPAD_DOWN] = BUTTON_DOWN,
                                      [RETRO_DEVICE_ID_JOYPAD_R] = BUTTON_R,
                                      [RETRO_DEVICE_ID_JOYPAD_L] = BUTTON_L};
    bool wired = !port && !index && device == RETRO_DEVICE_JOYPAD;
    return (int16_t)(wired && id < sizeof wiring / sizeof *wiring && buttons & wiring[id]);
}

static void nothing_to_poll(void) {}

static size_t discard_sound(const int16_t *samples, size_t count) {
    (void)samples;
    return count;
}

static void *entry_point(void *core, const char *name) {
    void *address = dlsym(core, name);
    if (!address) give_up("not a libretro core", dlerror());
    return address;
}

int main(int argc, char **argv) {
    if (argc != 3) give_up("usage", "front-end CORE.so ROM.nds");
    /* The core prints, so the pictures need a descriptor that it does not know. */
    FILE *pictures = fdopen(dup(STDOUT_FILENO), "wb");
    if (!pictures || !freopen("/dev/null", "w", stdout)) give_up("cannot redirect", "stdout");
    void *core = dlopen(argv[1], RTLD_LAZY);
    if (!core) give_up("cannot load the core", dlerror());

#define CALL(function, ...) ((__typeof__(function) *)entry_point(core, #function))(__VA_ARGS__)
    CALL(retro_set_environment, answer);
    CALL(retro_set_audio_sample_batch, discard_sound);
    CALL(retro_set_input_poll, nothing_to_poll);
    CALL(retro_set_input_state, is_held);
    CALL(retro_set_video_refresh, keep_picture);
    CALL(retro_init, );
    if (!CALL(retro_load_game, &(struct retro_game_info){.path = argv[2]}))
        give_up("the core refused the ROM", argv[2]);
    while (fread(&buttons, sizeof buttons, 1, stdin) == 1) {
        CALL(retro_run, );
        if (fwrite(&screens, sizeof screens, 1, pictures) != 1 || fflush(pictures)) break;
    }
    _exit(0);
}
