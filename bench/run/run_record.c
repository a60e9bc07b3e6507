#include "run_record.h"
#include "build_record.h"
#include "input.h"
#include "outside.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#if defined(__GNUC__) && !defined(__clang__)
#define COMPILER "gcc " __VERSION__
#else
#define COMPILER __VERSION__
#endif

enum { TEXT_SIZE = 200, MOST_SOURCE_BYTES = 1 << 28 };

/* The first line of the file that `format` matches; `text` stays as it is if there is none. */
static bool scan_file(const char *path, const char *format, char text[TEXT_SIZE]) {
    FILE *stream = fopen(path, "r");
    bool found = false;
    for (char line[TEXT_SIZE]; stream && !found && fgets(line, sizeof line, stream);)
        found = sscanf(line, format, text) == 1;
    if (stream) fclose(stream);
    return found;
}

static bool scan_cache(int index, const char *part, char text[TEXT_SIZE]) {
    char path[TEXT_SIZE];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%d/%s", index, part);
    return scan_file(path, "%s", text);
}

static void list_caches(char caches[TEXT_SIZE]) {
    char level[TEXT_SIZE], type[TEXT_SIZE], size[TEXT_SIZE];
    *caches = '\0';
    for (int i = 0; scan_cache(i, "level", level) && scan_cache(i, "type", type) &&
                    scan_cache(i, "size", size);
         i++) {
        const size_t length = strlen(caches);
        snprintf(caches + length, TEXT_SIZE - length, "%sL%.2s%s %.16s", i ? " " : "", level,
                 *type == 'D'   ? "d"
                 : *type == 'I' ? "i"
                                : "",
                 size);
    }
}

result_run run_record(uint64_t seed) {
    static char seed_text[24], date[24], cpu[TEXT_SIZE], family[TEXT_SIZE], model[TEXT_SIZE],
        caches[TEXT_SIZE];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    snprintf(seed_text, sizeof seed_text, "%" PRIu64, seed);
    struct utsname system;
    snprintf(cpu, sizeof cpu, "%.64s", uname(&system) == 0 ? system.machine : "unknown");
#ifdef __APPLE__
    sysctlbyname("machdep.cpu.brand_string", cpu, &(size_t){sizeof cpu - 1}, NULL, 0);
#endif
    const char *const info = "/proc/cpuinfo";
    scan_file(info, "model name : %[^\n]", cpu);
    /* Arm has an implementer and a part where x86 has a family and a model. */
    if (!scan_file(info, "cpu family : %s", family))
        scan_file(info, "CPU implementer : %s", family);
    if (!scan_file(info, "model : %s", model)) scan_file(info, "CPU part : %s", model);
    list_caches(caches);
    return (result_run){.seed = seed_text,
                        .commit = BUILD_COMMIT,
                        .compiler = COMPILER,
                        .flags = BUILD_FLAGS,
                        .cpu = cpu,
                        .date = date,
                        .cpu_family = family,
                        .cpu_model = model,
                        .caches = caches};
}

static uint64_t add_file(uint64_t sum, const char *path) {
    size_t size = 0;
    char *text = input_read(path, MOST_SOURCE_BYTES, &size, stderr);
    for (size_t i = 0; text && i < size; i++) sum = llk_random_derive(sum, (unsigned char)text[i]);
    free(text);
    return sum;
}

void run_record_code(contender *who) {
    static const struct {
        const char *name;
        uint32_t sum;
    } cores[] = {BUILD_CORE_SUMS};
    const llk_core *core = who->options.core;
    uint64_t sum = BUILD_LIBRARY_SUM;
    if (outside_path(core)) sum = add_file(who->self_timed ? 0 : sum, outside_path(core));
    for (size_t i = 0; !outside_path(core) && i < sizeof cores / sizeof *cores; i++)
        if (!core || strcmp(cores[i].name, llk_core_name(core)) == 0)
            sum = llk_random_derive(sum, cores[i].sum);
    /* The letter keeps a spreadsheet from reading a number. */
    snprintf(who->code, sizeof who->code, "x%08" PRIx32, (uint32_t)sum);
}
