/* A small project for the tests: a block with one arm.
 *
 * "wave" loops in 12 ticks, with a box, a point and an event; "slide" plays once in 7, and its root
 * bone travels 12 units to the right. The map "blue" swaps the body. The origin is under the body's
 * middle. */
#ifndef TESTS_CLI_ROBOT_H
#define TESTS_CLI_ROBOT_H

#include "program.h"

enum { ROBOT_WIDTH = 16, ROBOT_HEIGHT = 32, WAVE_TICKS = 12, SLIDE_TICKS = 7 };

/* Each is exact in RGB555. */
extern const Rgba red, green, blue, yellow;

void write_block(const char *path, int width, int height, Rgba colour);

/* Writes FOLDER/NAME.scml, with NAME-body.png, NAME-arm.png and NAME-blue.png beside it. */
void write_robot(const char *folder, const char *name, int height, Rgba colour);
/* robot.scml here, with a red body of ROBOT_HEIGHT. */
void write_usual_robot(void);

bool same_colour(Rgba a, Rgba b);
int count_pixels(Image image, Rgba colour);

#endif
