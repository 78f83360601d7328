/* The room that a file's colours take on a stage. */
#include "playback/machine.h"

PlaybackPalette playback_palette(const Playback *playback) {
    const SprFile *file = &playback->file;
    PlaybackPalette palette = {
        .first = file->first_color, .count = file->color_count, .is_fixed = file->fixed_palette};
    const uint8_t *colors = (const uint8_t *)file->tables[SPR_TABLE_COLORS].words;
    for (int i = palette.first; i < palette.first + palette.count; i++)
        palette.colors[i] = (uint16_t)load_u16(colors + 2 * i);
    const SprTable *recolors = &file->tables[SPR_TABLE_RECOLORS];
    uint32_t skins = 0;
    int first_bank = BANKS, last_bank = 0;
    for (uint32_t i = 0; i < recolors->count; i++) {
        int bank = (int)(recolors->words[i] >> 16 & UINT8_MAX) / BANK_SIZE;
        skins |= UINT32_C(1) << (recolors->words[i] >> 24);
        first_bank = min_int(first_bank, bank);
        last_bank = max_int(last_bank, bank);
    }
    palette.recolouring_skins = __builtin_popcount(skins);
    if (skins)
        palette.recoloured_count =
            file->bpp == 4 ? (last_bank + 1 - first_bank) * BANK_SIZE : palette.count;
    return palette;
}
