#ifndef TESTS_GEDS_FUZZ_CHUNKS_H
#define TESTS_GEDS_FUZZ_CHUNKS_H

#include <stddef.h>
#include <stdint.h>

/* Runs every tool that reads a .spr by its chunks, and aborts if one breaks a promise. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
