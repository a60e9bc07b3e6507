/* One picture of 3 by 2 pixels in each coding of BMP:   red  blue blue
 *                                                       blue blue red    */
#include "llk.h"
#include "render/sprites.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_STB
#include <stb/stb_image.h>
#else /* A test is skipped where it first needs pixels. */
#define stbi_load_from_memory(...) (skip(), NULL)
#define stbi_failure_reason() NULL
#endif

typedef struct {
    uint8_t depth, coding;
    int8_t height;
    uint8_t table_size, size;
    uint8_t body[48]; /* the palette or the masks, then the pixels */
} sample;

#define RED 0, 0, 255
#define BLUE 255, 0, 0
#define PALETTE RED, 0, BLUE, 0
static const sample samples[] = {
    {24, 0, 2, 0, 24, {BLUE, BLUE, RED, 9, 9, 9, RED, BLUE, BLUE, 9, 9, 9}},
    {32, 0, -2, 0, 24, {RED, 0, BLUE, 0, BLUE, 0, BLUE, 0, BLUE, 0, RED, 0}},
    {16, 0, 2, 0, 16, {31, 0, 31, 0, 0, 0x7c, 9, 9, 0, 0x7c, 31, 0, 31, 0, 9, 9}},
    {16, 3, 2, 12, 28, {0,  0xf8, 0, 0,    0xe0, 7, 0, 0,    31, 0, 0,  0, 31, 0,
                        31, 0,    0, 0xf8, 9,    9, 0, 0xf8, 31, 0, 31, 0, 9,  9}},
    {8, 0, 2, 8, 16, {PALETTE, 1, 1, 0, 9, 0, 1, 1, 9}},
    {4, 0, 2, 8, 16, {PALETTE, 0x11, 0x00, 9, 9, 0x01, 0x10, 9, 9}},
    {1, 0, 2, 8, 16, {PALETTE, 0xc0, 9, 9, 9, 0x60, 9, 9, 9}},
    {8, 1, 2, 8, 22, {PALETTE, 2, 1, 1, 0, 0, 0, 0, 3, 0, 1, 1, 0, 0, 1}},
    {4, 2, 2, 8, 20, {PALETTE, 0, 3, 0x11, 0x00, 0, 0, 2, 0x01, 1, 0x10, 0, 1}}};
enum { HEADERS = 54, SAMPLES = sizeof samples / sizeof *samples };

/* In a block of exactly its size, so that a sanitizer sees any read past the end. */
static uint8_t *make_file(const sample *from, size_t size) {
    uint8_t file[HEADERS + sizeof from->body] = {'B', 'M', [14] = 40, [18] = 3, [26] = 1};
    file[10] = HEADERS + from->table_size;
    memset(file + 22, from->height < 0 ? 255 : 0, 4);
    file[22] = (uint8_t)from->height;
    file[28] = from->depth;
    file[30] = from->coding;
    memcpy(file + HEADERS, from->body, from->size);
    return memcpy(malloc(size), file, size);
}

typedef struct {
    int width, height;
    uint8_t *pixels;
} picture;

static const char *bmp_decode(const uint8_t *bytes, size_t size, picture *image) {
    uint8_t *simple = NULL;
    const char *fault = bmp_simplify(bytes, size, &simple, &size);
    *image = (picture){0};
    if (!fault)
        image->pixels =
            stbi_load_from_memory(simple, (int)size, &image->width, &image->height, NULL, 4);
    free(simple);
    return fault || image->pixels ? fault : stbi_failure_reason();
}

/* Left to itself, stb drops the last colours of this form, and refuses a gap before the pixels. */
static void old_headers_and_gaps_are_read(void **state) {
    (void)state;
    const uint8_t old[] = {'B',      'M',        [10] = 32, [14] = 12, [18] = 1, [20] = 1, [22] = 1,
                           [24] = 1, [26] = RED, BLUE,      0x80,      0,        0,        0};
    const uint8_t gap[] = {
        'B', 'M', [10] = 60, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24, [60] = BLUE, 0};
    const uint8_t blue[] = {0, 0, 255, 255};
    for (int i = 0; i < 2; i++) {
        picture image;
        assert_null(bmp_decode(i ? gap : old, i ? sizeof gap : sizeof old, &image));
        assert_memory_equal(image.pixels, blue, 4);
        free(image.pixels);
    }
}

static void every_coding_gives_the_same_pixels(void **state) {
    (void)state;
    const uint8_t want[] = {255, 0, 0,   255, 0, 0, 255, 255, 0,   0, 255, 255,
                            0,   0, 255, 255, 0, 0, 255, 255, 255, 0, 0,   255};
    for (int i = 0; i < SAMPLES; i++) {
        picture image;
        uint8_t *file = make_file(&samples[i], HEADERS + samples[i].size);
        assert_null(bmp_decode(file, HEADERS + samples[i].size, &image));
        assert_true(image.width == 3 && image.height == 2);
        assert_memory_equal(image.pixels, want, sizeof want);
        free(image.pixels);
        free(file);
    }
}

static void a_file_cut_short_is_refused(void **state) {
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        for (size_t size = 1; size < HEADERS + (size_t)samples[i].size; size++) {
            picture image;
            uint8_t *file = make_file(&samples[i], size);
            assert_non_null(bmp_decode(file, size, &image));
            assert_null(image.pixels);
            free(file);
        }
    }
}

static void a_damaged_file_gives_pixels_or_a_reason(void **state) {
    (void)state;
    llk_random random = {1};
    for (int round = 0; round < 3000; round++) {
        size_t size = HEADERS + samples[round % SAMPLES].size;
        uint8_t *file = make_file(&samples[round % SAMPLES], size);
        file[llk_random_below(&random, (uint32_t)size)] = (uint8_t)llk_random_next(&random);
        picture image;
        const char *fault = bmp_decode(file, size, &image);
        assert_true((fault == NULL) != (image.pixels == NULL));
        free(image.pixels);
        free(file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_coding_gives_the_same_pixels),
        cmocka_unit_test(old_headers_and_gaps_are_read),
        cmocka_unit_test(a_file_cut_short_is_refused),
        cmocka_unit_test(a_damaged_file_gives_pixels_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
