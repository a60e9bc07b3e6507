#include "harness.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// Receives each repetition as a benchmark of its own, and hands them on to the JSON reporter
// gathered by name, as Google Benchmark's tools expect.
struct harness : benchmark::BenchmarkReporter {
    std::ostringstream text;
    benchmark::JSONReporter json;
    std::map<std::string, std::vector<Run>> finished, kept;
    std::vector<std::string> names; // of those kept, in the order of the run
    bool started = false;
    size_t queued = 0;

    void start(const Context &context) {
        if (!started) json.ReportContext(context);
        started = true;
    }

    bool ReportContext(const Context &context) override {
        start(context);
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) finished[run.run_name.function_name].push_back(run);
    }
};

static void add_context(const result_run *run) {
    const std::pair<const char *, const char *> record[] = {
        {"seed", run->seed},          {"commit", run->commit}, {"compiler", run->compiler},
        {"flags", run->flags},        {"cpu", run->cpu},       {"cpu_family", run->cpu_family},
        {"cpu_model", run->cpu_model}};
    for (const auto &[key, value] : record) benchmark::AddCustomContext(key, value);
}

harness *harness_new(const result_run *run) {
    // Google Benchmark would take its verbosity from V in the environment, which is make's.
    static char program[] = "llk-bench", quiet[] = "--v=0";
    char *arguments[] = {program, quiet, nullptr};
    int count = 2;
    benchmark::Initialize(&count, arguments);
    add_context(run);
    auto *self = new harness;
    self->json.SetOutputStream(&self->text);
    return self;
}

void harness_free(harness *self) {
    delete self;
    benchmark::Shutdown();
}

void harness_queue(harness *self, const char *name, double (*repeat)(void *), void *context) {
    auto body = [repeat, context](benchmark::State &state) {
        while (state.KeepRunning()) state.SetIterationTime(repeat(context) * 1e-9);
    };
#ifndef __clang_analyzer__ // which cannot see that the library takes ownership
    benchmark::RegisterBenchmark(name, body)->Iterations(1)->Repetitions(1)->UseManualTime();
#else
    (void)name, (void)body;
#endif
    self->queued++;
}

void harness_run(harness *self) {
    if (self->queued) benchmark::RunSpecifiedBenchmarks(self, ".");
    benchmark::ClearRegisteredBenchmarks();
    self->queued = 0;
}

void harness_report(harness *self, const char *name, const result_row *row) {
    std::vector<harness::Run> runs = std::move(self->finished[name]);
    self->finished.erase(name);
    if (!row) return;
    if (row->status != RESULT_OK) runs.clear();
    int64_t index = 0;
    for (harness::Run &run : runs) {
        run.run_name.iterations.clear();
        run.run_name.repetitions.clear();
        run.repetitions = static_cast<int64_t>(runs.size());
        run.repetition_index = index++;
        // An iteration was a whole pass; report per operation, as the manual time already is.
        run.iterations = static_cast<benchmark::IterationCount>(row->operations);
        run.real_accumulated_time *= row->operations;
        if (!std::isnan(row->hit_rate)) run.counters["hit_rate"] = row->hit_rate;
        if (!std::isnan(row->index_bytes)) run.counters["index_bytes"] = row->index_bytes;
    }
    if (self->kept.insert_or_assign(name, std::move(runs)).second) self->names.emplace_back(name);
}

void harness_write_json(harness *self, FILE *stream) {
    self->start(harness::Context());
    int64_t family = 0;
    for (const std::string &name : self->names) {
        std::vector<harness::Run> &runs = self->kept[name];
        if (runs.empty()) continue;
        for (harness::Run &run : runs) run.family_index = family;
        self->json.ReportRuns(runs);
        family++;
    }
    self->json.Finalize();
    fputs(self->text.str().c_str(), stream);
}

// ---- With Google Benchmark in charge. One of its iterations is one operation. ----

using series = std::vector<const harness_benchmark *>;

static void run_member(benchmark::State &state, const series &members) {
    const harness_benchmark *self = members.front();
    for (const harness_benchmark *member : members)
        if (member->in_series && member->rows == state.range(0) && member->cols == state.range(1))
            self = member;
    const harness_setup setup = self->prepare(self->context);
    if (setup.error) {
        state.SkipWithError(setup.error);
        return;
    }
    const auto operations = static_cast<benchmark::IterationCount>(setup.operations);
    while (state.KeepRunningBatch(operations))
        state.SetIterationTime(self->pass(self->context) * 1e-9 * static_cast<double>(operations));
    // N is the side: the fits include N and N^2, but no square root of the cells.
    state.SetComplexityN(std::lround(std::sqrt(static_cast<double>(self->rows) * self->cols)));
    if (*setup.label) state.SetLabel(setup.label);
}

static void register_series(const series &members) {
    auto body = [members](benchmark::State &state) { run_member(state, members); };
#ifndef __clang_analyzer__
    auto *added = benchmark::RegisterBenchmark(members.front()->name, body)->UseManualTime();
    if (members.front()->iterations) added->Iterations(members.front()->iterations);
    if (!members.front()->in_series) return;
    added->ArgNames({"rows", "cols"});
    for (const harness_benchmark *member : members) added->Args({member->rows, member->cols});
    if (members.size() > 1) added->Complexity();
#else
    (void)body;
#endif
}

bool harness_take_charge(int argc, char **argv, const result_run *run,
                         const harness_benchmark *benchmarks, size_t count) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return false;
    add_context(run);
    std::map<std::string, series> by_name;
    for (size_t i = 0; i < count; i++) by_name[benchmarks[i].name].push_back(&benchmarks[i]);
    for (size_t i = 0; i < count; i++) {
        const series &members = by_name[benchmarks[i].name];
        if (members.front() == &benchmarks[i]) register_series(members);
    }
    const size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::ClearRegisteredBenchmarks();
    benchmark::Shutdown();
    return matched > 0;
}
