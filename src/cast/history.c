#include "cast/history.h"

#include <string.h>

static const double good_enough = 1.26; /* 1 dB */

const Trial *history_run(History *history, const TrialRunner *runner, int asset, Share share) {
    share.planned = share.amounts;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->share.storage == share.storage &&
            !memcmp(&trial->share.planned, &share.planned, sizeof share.planned))
            return trial;
    history->trials[history->count] = runner->run(runner->context, asset, &share);
    return &history->trials[history->count++];
}

/* Whether the roomiest trial took all the bytes that it had. */
static bool lacks_bytes(const History *history) {
    const Trial *roomiest = history->best;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->fits && trial->share.storage == roomiest->share.storage &&
            trial->share.amounts.of[RESOURCE_SIZE] > roomiest->share.amounts.of[RESOURCE_SIZE])
            roomiest = trial;
    return trial_fills(roomiest, RESOURCE_SIZE);
}

bool history_is_cramped(const History *history) {
    const Trial *best = history->best;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->fits && best->distortion > trial->distortion * good_enough) return true;
    return best->distortion > good_enough && lacks_bytes(history);
}
