#include "scenery.h"

#include "fox.h"

#define RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)

enum { SKY, SKY_BANDS = 7, CLOUD = 7, PEAK, HILL, PINE, TURF, GRASS, EDGE, EARTH, PEBBLE };
enum { SKY_BAND_HEIGHT = 16, MEADOW_Y = GROUND_Y - 12, EARTH_Y = GROUND_Y + 7 };

const uint16_t scenery_palette[SCENERY_COLORS] = {
    RGB(15, 22, 30), RGB(17, 23, 30), RGB(19, 25, 30), RGB(21, 26, 30),
    RGB(24, 27, 30), RGB(27, 28, 29), RGB(30, 29, 27), RGB(31, 31, 31),
    RGB(21, 23, 28), RGB(17, 24, 22), RGB(13, 21, 20), RGB(20, 27, 15),
    RGB(16, 24, 12), RGB(10, 17, 10), RGB(16, 11, 9),  RGB(19, 14, 11)};

/* Rises from 0 to half of `period`, a power of two, and falls again. */
static int zigzag(int x, int period) {
    x &= period - 1;
    return x < period / 2 ? x : period - x;
}

static int arch(int x, int period) {
    x &= period - 1;
    return x * (period - x);
}

static bool in_cloud(int x, int y, int cloud_x, int cloud_y) {
    static const int puffs[][2] = {{-15, 8}, {0, 13}, {16, 9}}; /* centre and radius */
    for (int i = 0; i < 3 && y <= cloud_y + 2; i++) {
        int across = x - cloud_x - puffs[i][0], up = y - cloud_y;
        if (across * across + up * up < puffs[i][1] * puffs[i][1]) return true;
    }
    return false;
}

static int ground_pixel(int x, int y) {
    int below_grass = y - EARTH_Y - arch(x, 16) / 16;
    if (below_grass < 0) return y < MEADOW_Y + 3 ? TURF : GRASS;
    if (below_grass < 2) return EDGE;
    return zigzag(x + y / 8 * 13, 32) + zigzag(y, 8) * 2 < 4 ? PEBBLE : EARTH;
}

int scenery_pixel(int x, int y) {
    if (y >= MEADOW_Y) return ground_pixel(x, y);
    if (y > MEADOW_Y - zigzag(x, 16) * 2 - zigzag(x + 20, 128) / 4) return PINE;
    if (y > 138 - arch(x + 40, 128) / 160) return HILL;
    if (y > 124 - zigzag(x + 30, 128) / 2 - zigzag(x, 64) / 3) return PEAK;
    if (in_cloud(x, y, 52, 40) || in_cloud(x, y, 190, 26)) return CLOUD;
    int band = (y + (x + y) % 2 * 3) / SKY_BAND_HEIGHT;
    return SKY + (band < SKY_BANDS ? band : SKY_BANDS - 1);
}
