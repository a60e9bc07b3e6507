#include "explain.h"

#include "pattern.h"
#include "readings.h"
#include "ticker.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_wrong_answer(const checker_record *record) {
    return record->outcome.fault == FAULT_MISSED || record->outcome.fault == FAULT_INVENTED;
}

static void write_value(FILE *stream, const checker *cores, const checker_record *record) {
    trial_runner runner = checker_runner(cores, record, record->isa);
    runner.notes_values = true;
    const trial_outcome again = trials_run(&runner, &record->failing, 1);
    if (again.fault != record->outcome.fault || again.call != record->outcome.call) return;
    const char *truth = again.fault == FAULT_INVENTED ? "true" : "false",
               *value = again.cause.returned;
    if (!*value || strcasecmp(value, truth) == 0)
        text_report(stream, "# It returned %s.", *value ? value : truth);
    else
        text_report(stream, "# It returned %s%s, which counts as %s.", value,
                    strlen(value) == sizeof again.cause.returned - 1 ? "..." : "", truth);
}

static void write_line_to_add(FILE *stream, const llk_core *core,
                              const function_conventions *reading) {
    char keys[CONVENTIONS_TEXT_SIZE];
    const char *language = outside_language(core);
    const bool uses_hash = strcmp(language, "Python") == 0 || strcmp(language, "program") == 0;
    const function_conventions *declared = outside_conventions(core);
    if (!*conventions_keys(reading, declared, keys)) return;
    const char *meant = reading->exact == declared->exact
                            ? "that is what you meant"
                            : "it is made for that size, and no larger";
    if (declared->declared)
        fprintf(stream, "# If %s, put this in its llk: comment: %s\n", meant, keys);
    else
        fprintf(stream, "# If %s, add this line to the file:\n#   %s llk: %s\n", meant,
                uses_hash ? "#" : "//", keys);
}

static bool has_other_size(const function_conventions *reading,
                           const function_conventions *declared) {
    return reading->rows != declared->rows || reading->cols != declared->cols;
}

static void write_reading(FILE *stream, const llk_core *core, function_conventions reading) {
    char keys[CONVENTIONS_TEXT_SIZE];
    const function_conventions *declared = outside_conventions(core);
    const bool swaps = reading.swaps_cells || reading.swaps_sides;
    const bool is_smaller = !reading.exact && has_other_size(&reading, declared);
    fprintf(stream, "# It passes with: %s", conventions_keys(&reading, declared, keys));
    if (swaps) fprintf(stream, "%srows and columns swapped", *keys ? ", " : "");
    if (is_smaller)
        fprintf(stream, "%ssmaller boards, up to size=%dx%d (MAX_SIDE=%dx%d)",
                *keys || swaps ? ", " : "", reading.rows, reading.cols, reading.rows + 2,
                reading.cols + 2);
    fputc('\n', stream);
    if (is_smaller)
        fputs("# Only larger boards fail, so suspect an array of fixed size.\n", stream);
    if (swaps) {
        const char *sides = reading.swaps_sides ? "cols, rows, " : "rows, cols, ";
        fprintf(stream, "# It reads its arguments as (board, %s%s). Swap them in a line of glue.\n",
                outside_has_runner(core) ? "" : sides,
                reading.swaps_cells ? "c1, r1, c2, r2" : "r1, c1, r2, c2");
    }
    reading.exact |= is_smaller;
    write_line_to_add(stream, core, &reading);
}

/* A convention and a bug together pass under no reading, so these are only hints. */
static void write_hints(FILE *stream, const fault_pattern *pattern,
                        const function_conventions *declared) {
    enum { ENOUGH_LINKS = 50 };
    if (pattern->unsteady && !declared->reload)
        fprintf(stream,
                "# Asked again, it changed its answer %" PRIu64
                " times. If it changes its own map, "
                "declare reload=yes.\n",
                pattern->unsteady);
    if (pattern->ring_links >= ENOUGH_LINKS && pattern->ring_missed == pattern->ring_links &&
        pattern->missed.wrong < pattern->missed.asked)
        fputs(
            "# It found no link that needs the border. If its rules have none, declare ring=no.\n",
            stream);
}

static void write_sanitizer_command(FILE *stream, const llk_core *core) {
    const char *path = outside_path(core);
    char *quoted = must_allocate(strlen(path) + 1, strlen("'\\''"));
    for (char *to = quoted; *path; path++)
        if (*path == '\'')
            to = stpcpy(to, "'\\''");
        else
            *to++ = *path;
    fputs("# To find the line that reads or writes past an array:\n", stream);
    text_report(stream,
                "#   make verify CORE='%s' BUILD=build/sanitized "
                "SANITIZE=-fsanitize=address,undefined CFLAGS=-g CXXFLAGS=-g",
                quoted);
    free(quoted);
}

static void explain(FILE *stream, const checker *cores, const checker_record *record,
                    const checker_plan *plan) {
    const llk_core *core = record->core;
    const function_conventions *declared = outside_conventions(core);
    const bool has_crashed = record->outcome.fault == FAULT_CRASHED;
    function_conventions reading;
    ticker_step(core, "wrong; trying other conventions");
    if (record->repeats && is_wrong_answer(record)) write_value(stream, cores, record);
    const bool passes = readings_find(cores, record, plan, &reading);
    if (passes) write_reading(stream, core, reading);
    const bool is_sized = passes && has_other_size(&reading, declared);
    const bool is_miscalled =
        passes && (reading.swaps_cells || reading.swaps_sides ||
                   reading.reload != declared->reload || reading.exact != declared->exact);
    if (is_wrong_answer(record) && !is_miscalled) {
        ticker_step(core, "wrong; looking for a pattern");
        const fault_pattern pattern =
            pattern_survey(checker_runner(cores, record, record->isa), cores->seed);
        pattern_write(stream, &pattern);
        if (!passes) write_hints(stream, &pattern, declared);
    }
    const bool is_native = !outside_has_runner(core);
    if (has_crashed && !passes && is_native)
        fputs("# Suspect an array of fixed size. If it takes only one size of board, declare "
              "size=ROWSxCOLS.\n",
              stream);
    if (is_native && (passes ? is_sized && !reading.exact : has_crashed))
        write_sanitizer_command(stream, core);
}

void explain_faults(checker *self, const checker_plan *plan) {
    for (size_t i = 0; i < self->records.count; i++) {
        checker_record *record = &self->records.items[i];
        const bool is_explained = is_wrong_answer(record) || record->outcome.fault == FAULT_CRASHED;
        if (!is_explained || !outside_is_function(record->core)) continue;
        size_t size;
        FILE *memory = must_have(open_memstream(&record->explanation, &size));
        explain(memory, self, record, plan);
        fclose(memory);
    }
}
