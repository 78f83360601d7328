/* Doing everything that can be done with bytes that may be damaged. The fuzzers and the tests share
 * these. Each aborts on a broken promise, and returns whether the file opened. */
#ifndef TESTS_FORMAT_EXERCISE_H
#define TESTS_FORMAT_EXERCISE_H

#include "base/bytes.h"

/* What `info` and `preview` do. */
bool exercise_reader(Bytes spr);
/* What a game might do, chosen by a hash of the bytes. */
bool exercise_player(Bytes spr);

#endif
