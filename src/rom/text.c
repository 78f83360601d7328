#include "rom/text.h"

#include "rom/ds.h"
#include "rom/font.h"

enum { PAPER = DS_RGB(3, 4, 7), BANK_SHIFT = 12, LATIN_1_LETTERS = 0xC3 };

static const uint16_t inks[TEXT_STYLES] = {[TEXT_PLAIN] = DS_RGB(28, 28, 29),
                                           [TEXT_DIM] = DS_RGB(13, 15, 20),
                                           [TEXT_BRIGHT] = DS_RGB(31, 24, 8),
                                           [TEXT_GOOD] = DS_RGB(9, 25, 19),
                                           [TEXT_BAD] = DS_RGB(31, 10, 10)};

/* U+00C0 to U+00FF without their accents. */
static const char unaccented[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUY?saaaaaaaceeeeiiiidnooooo/ouuuuy?y";

static volatile uint16_t *map;
static int current_row, current_column;

void text_init(void) {
    volatile uint32_t *tiles;
    ds_tile_layer(&tiles, &map);
    for (int character = FONT_FIRST; character < FONT_FIRST + FONT_GLYPHS; character++)
        for (int y = 0; y < FONT_CELL; y++) {
            uint32_t nibbles = 0;
            for (int x = 0; x < FONT_CELL; x++)
                nibbles |= (uint32_t)font_pixel(character, x, y) << 4 * x;
            *tiles++ = nibbles;
        }
    for (int cell = 0; cell < TEXT_COLUMNS * TEXT_ROWS; cell++) map[cell] = 0;
    ds_set_background_color(SPR_SUB_SCREEN, 0, PAPER);
    for (int style = 0; style < TEXT_STYLES; style++)
        ds_set_background_color(SPR_SUB_SCREEN, style * BANK_SIZE + 1, inks[style]);
}

static void put_character(TextStyle style, int character) {
    if (current_column == TEXT_COLUMNS) return;
    map[current_row * TEXT_COLUMNS + current_column++] =
        (uint16_t)((character - FONT_FIRST) | style << BANK_SHIFT);
}

void text_tab(int column) {
    while (current_column < column) put_character(TEXT_PLAIN, ' ');
}

void text_row(int row) {
    text_tab(TEXT_COLUMNS);
    current_row = row;
    current_column = 0;
    text_tab(1);
}

void text_put(TextStyle style, const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at && current_column < TEXT_COLUMNS; at++) {
        if (*at >= FONT_FIRST && *at < FONT_BAR)
            put_character(style, *at);
        else if (*at == LATIN_1_LETTERS)
            put_character(style, unaccented[at[1] & 0x3F]);
        else if (*at >> 6 != 2) /* not the continuation of a character */
            put_character(style, '?');
    }
}

void text_number(TextStyle style, int number) {
    char digits[sizeof "-2147483648"], *first = digits + sizeof digits - 1;
    unsigned rest = number < 0 ? -(unsigned)number : (unsigned)number;
    *first = 0;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0) *--first = '-';
    text_put(style, first);
}

void text_meter(int value, int limit, int cells) {
    for (int cell = 0; cell < cells; cell++) {
        TextStyle filled = value > limit ? TEXT_BAD : TEXT_GOOD;
        put_character(cell * limit < value * cells ? filled : TEXT_DIM, FONT_BAR);
    }
}
