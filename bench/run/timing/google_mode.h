/* The mode in which Google Benchmark is in charge: it chooses, repeats and reports. */
#ifndef LLK_GOOGLE_MODE_H
#define LLK_GOOGLE_MODE_H

#include "schedule.h"

/* `argv` holds the program's name and Google Benchmark's flags. False if it refused them, or if
   they match no benchmark. A core's fault shows in its worker. */
bool google_mode_run(const bench_plan *plan, bench_run *run, int argc, char **argv);

#endif
