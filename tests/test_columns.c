/* Tables for the terminal. */
#include "columns.h"
#include "testing.h"

static char printed[512];

static FILE *start_printing(void) { return fmemopen(printed, sizeof printed, "w"); }

static void cells_line_up_as_they_show(void **state) {
    (void)state;
    columns table = {.layout = "l r4 l", .indent = 2, .extra_gap = 1};
    columns_row(&table, "连连看", "1", "wide");
    columns_row(&table, "café", "12345", "");
    columns_row(&table, "\033", "", "escaped");
    assert_int_equal(columns_width(&table), 24);
    FILE *out = start_printing();
    columns_finish(&table, out);
    fclose(out);
    assert_string_equal(printed, "  连连看      1  wide\n"
                                 "  café    12345\n"
                                 "  \\x1b           escaped\n");
}

static void later_rows_keep_the_widths_and_a_span_widens_nothing(void **state) {
    (void)state;
    columns table = {.layout = "l r3"};
    FILE *out = start_printing();
    columns_row(&table, "name", "a", "b", "c");
    columns_flush(&table, out);
    columns_add(&table, "%d", 7);
    columns_span(&table, 2, "both");
    columns_row(&table, "c");
    columns_span(&table, 1, "x");
    columns_span(&table, 2, "far too long");
    columns_row(&table, "c");
    columns_finish(&table, out);
    fclose(out);
    assert_string_equal(printed, "name   a   b   c\n"
                                 "7       both   c\n"
                                 "x far too long c\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_line_up_as_they_show),
        cmocka_unit_test(later_rows_keep_the_widths_and_a_span_widens_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
