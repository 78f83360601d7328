/* The buttons that the ARM9 can read, as bits. X and Y are wired to the ARM7 alone. */
#ifndef ROM_BUTTONS_H
#define ROM_BUTTONS_H

enum {
    BUTTON_A = 1 << 0,
    BUTTON_B = 1 << 1,
    BUTTON_SELECT = 1 << 2,
    BUTTON_START = 1 << 3,
    BUTTON_RIGHT = 1 << 4,
    BUTTON_LEFT = 1 << 5,
    BUTTON_UP = 1 << 6,
    BUTTON_DOWN = 1 << 7,
    BUTTON_R = 1 << 8,
    BUTTON_L = 1 << 9,
    ALL_BUTTONS = (1 << 10) - 1
};

/* 1, -1, or 0 for both or neither. */
static inline int buttons_axis(unsigned buttons, unsigned negative, unsigned positive) {
    return !!(buttons & positive) - !!(buttons & negative);
}

#endif
