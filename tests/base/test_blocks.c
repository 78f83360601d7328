/* The store of memory behind the arenas. */
#include "../format/support.h"
#include "base/blocks.h"
#include "base/maths.h"

#include <stdalign.h>
#include <string.h>

static void a_block_that_is_given_back_is_used_again(void **state) {
    (void)state;
    MemoryBlock *held = block_take(1), *first = block_take(100000);
    uintptr_t address = (uintptr_t)first;
    block_give_back(first);
    MemoryBlock *larger = block_take(200000), *alike = block_take(100001);
    assert_int_not_equal((uintptr_t)larger, address);
    assert_int_equal((uintptr_t)alike, address);
    block_give_back(alike);
    block_give_back(larger);
    block_give_back(held);
}

/* The sizes fill several regions, and pass the largest class. The second round starts afresh. */
static void blocks_of_every_size_lie_apart(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        MemoryBlock *blocks[64];
        size_t sizes[COUNT_OF(blocks)];
        for (int i = 0; i < COUNT_OF(blocks); i++) {
            sizes[i] = i ? sizes[i - 1] + sizes[i - 1] / 9 : 8192;
            blocks[i] = block_take(sizes[i]);
            assert_int_equal((uintptr_t)blocks[i]->data % alignof(max_align_t), 0);
            memset(blocks[i]->data, i, sizes[i]);
        }
        for (int i = 0; i < COUNT_OF(blocks); i++) {
            const uint8_t *data = (const uint8_t *)blocks[i]->data;
            assert_int_equal(data[0], i);
            assert_int_equal(memcmp(data, data + 1, sizes[i] - 1), 0);
            block_give_back(blocks[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_that_is_given_back_is_used_again),
        cmocka_unit_test(blocks_of_every_size_lie_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
