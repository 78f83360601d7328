/* A libFuzzer target. EXERCISE is exercise_reader or exercise_player. */
#include "exercise.h"

#ifndef EXERCISE
#define EXERCISE exercise_reader
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    EXERCISE((Bytes){data, size});
    return 0;
}
