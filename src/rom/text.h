/* Text on the sub screen. */
#ifndef ROM_TEXT_H
#define ROM_TEXT_H

#include "hardware/ds.h"

enum { TEXT_COLUMNS = SCREEN_WIDTH / TILE_SIDE, TEXT_ROWS = SCREEN_HEIGHT / TILE_SIDE };

typedef enum { TEXT_PLAIN, TEXT_DIM, TEXT_BRIGHT, TEXT_GOOD, TEXT_BAD, TEXT_STYLES } TextStyle;

void text_init(void);

/* Blanks the rest of the row that was being written, and starts `row`. */
void text_row(int row);
/* Blanks up to `column`, if the row has not reached it. */
void text_tab(int column);
/* UTF-8. What passes the row's end is dropped, and what the font lacks becomes `?`. */
void text_put(TextStyle style, const char *text);
void text_number(TextStyle style, int number);
/* `cells` wide, and filled as far as `value` is towards `limit`. */
void text_meter(int value, int limit, int cells);

#endif
