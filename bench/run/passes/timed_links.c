/* The passes that ask about pairs: link, batch, latency and cold. */
#include "baselines.h"
#include "timed_pass.h"
#include <string.h>

/* Pairs are copied to a buffer that stays in the first cache, as a game's own would be. */
enum { CHUNK = 1024, FETCHED_PAIRS = 192 };
enum { EVICTION_BYTES = 64 << 20, CACHE_LINE = 64 };
enum { LONGEST_LIST = 64, FEWEST_LISTS = 16 };

/* The compiler cannot know that this is 0, so it cannot drop what is masked with it. */
static volatile size_t unknown_zero;

void timed_evict_caches(void) {
    static const unsigned char *memory;
    /* Pages that were never written would all be the same page of zeros. */
    if (!memory) memory = memset(must_allocate(EVICTION_BYTES, 1), 1, EVICTION_BYTES);
    size_t sum = 0;
    for (size_t i = 0; i < EVICTION_BYTES; i += CACHE_LINE) sum += memory[i];
    unknown_zero = sum & unknown_zero;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

typedef bool link_test(llk_board *board, llk_pos a, llk_pos b);

/* Inlined, so that `linked` is a direct call. */
static inline __attribute__((always_inline)) void
ask_singly(timed_pass *self, link_test *linked, const llk_pair *pairs, size_t count, bool *out) {
    llk_board *board = self->who->board;
    if (self->op == OP_LINK) {
        stopwatch_start(&self->watch);
        for (size_t i = 0; i < count; i++) out[i] = linked(board, pairs[i].a, pairs[i].b);
        stopwatch_stop(&self->watch);
    } else if (self->op == OP_LATENCY) {
        const size_t zero = unknown_zero;
        stopwatch_start(&self->watch);
        for (size_t i = 0, last = 0; i < count; i++) {
            /* The processor cannot fetch this pair until it has the last answer. */
            const llk_pair *pair = &pairs[i + (last & zero)];
            last = out[i] = linked(board, pair->a, pair->b);
        }
        stopwatch_stop(&self->watch);
    } else {
        for (size_t i = 0; i < count; i++) {
            timed_evict_caches();
            const llk_pair pair = pairs[i];
            stopwatch_start(&self->watch);
            const bool links = linked(board, pair.a, pair.b);
            stopwatch_stop(&self->watch);
            out[i] = links;
        }
    }
}

void timed_check_answers(const timed_pass *self, const llk_pair *pairs, const bool *answers,
                         const bool *out, size_t count) {
    if (memcmp(out, answers, count * sizeof *out) == 0) return;
    size_t i = 0;
    while (memcmp(&out[i], &answers[i], sizeof *out) == 0) i++;
    timed_fail(self, answers[i] ? "it missed the link" : "it found a false link", &pairs[i],
               answers[i]);
}

static void ask_batch(timed_pass *self, const llk_pair *pairs, const bool *answers, size_t count,
                      bool *out) {
    memset(out, 2, count * sizeof *out); /* so that an answer left unwritten is wrong */
    stopwatch_start(&self->watch);
    size_t said = llk_linked_many(self->who->board, pairs, count, out);
    stopwatch_stop(&self->watch);
    timed_check_answers(self, pairs, answers, out, count);
    for (size_t i = 0; i < count; i++) said -= answers[i];
    if (said) timed_fail(self, "a batch miscounted its links", NULL, false);
}

static void ask_chunk(timed_pass *self, const llk_pair *pairs, const bool *answers, size_t count) {
    const contender *who = self->who;
    bool out[CHUNK];
    self->operations += count;
    if (who->method == BY_FLOOR) {
        ask_singly(self, floor_linked, pairs, count, out);
    } else if (self->op == OP_BATCH) {
        ask_batch(self, pairs, answers, count, out);
    } else {
        if (who->self_timed)
            self->watch.ns += who->self_timed(who->board, pairs, count, out);
        else
            ask_singly(self, llk_linked, pairs, count, out);
        timed_check_answers(self, pairs, answers, out, count);
    }
}

/* Asks `count` of the scene's pairs, from its `skip`th on, going round at the end. */
static void ask_scene(timed_pass *self, workload_range range, size_t skip, size_t count) {
    llk_pair pairs[CHUNK];
    bool answers[CHUNK];
    for (size_t next = skip % range.count; count;) {
        const size_t size = smaller(count, CHUNK);
        for (size_t have = 0, part; have < size; have += part) {
            part = smaller(size - have, range.count - next);
            memcpy(pairs + have, self->work->pairs.items + range.first + next,
                   part * sizeof *pairs);
            memcpy(answers + have, self->work->answers.items + range.first + next,
                   part * sizeof *answers);
            next = next + part < range.count ? next + part : 0;
        }
        ask_chunk(self, pairs, answers, size);
        count -= size;
    }
}

/* The next scene's pairs can arrive during the edits. That leaves less of our own work in a
 * profile. */
static void fetch_ahead(const workload *work, size_t first) {
    const size_t step = CACHE_LINE / sizeof(llk_pair);
    for (size_t i = first; i < first + FETCHED_PAIRS && i < work->pairs.count; i += step)
        __builtin_prefetch(&work->pairs.items[i]);
}

/* A plain function is slow to take a new board, and slow on the first pairs of a list. So it gets
   whole lists on fewer scenes, with the same share of each scene on average. */
static size_t share_in_lists(size_t pairs, size_t longest, double share, double *due) {
    const size_t lists = (pairs + longest - 1) / longest;
    *due += (double)lists * share;
    const size_t taken = smaller((size_t)*due, lists);
    *due -= (double)taken;
    return taken * pairs / lists;
}

/* A pass of part of the queries takes the same share of every scene, and so keeps the mix. */
void timed_links(timed_pass *self) {
    const workload *work = self->work;
    uint64_t total = work->pairs.count, phase = self->done * UINT64_C(2654435761) % total;
    const size_t longest_list =
        self->who->self_timed ? smaller(self->amount / FEWEST_LISTS, LONGEST_LIST) : 0;
    double due = (double)phase / (double)total;
    for (size_t s = 0; s < work->scenes.count; s++) {
        const workload_scene *scene = &work->scenes.items[s];
        uint64_t first = scene->pairs.first, end = first + scene->pairs.count;
        uint64_t share =
            (end * self->amount + phase) / total - (first * self->amount + phase) / total;
        uint64_t skip = (uint64_t)self->done * scene->pairs.count / total;
        timed_enter_scene(self, s);
        if (longest_list > 1 && scene->pairs.count)
            share = share_in_lists(scene->pairs.count, longest_list,
                                   (double)self->amount / (double)total, &due);
        if (share && scene->pairs.count) ask_scene(self, scene->pairs, (size_t)skip, (size_t)share);
        if (share == scene->pairs.count) fetch_ahead(work, (size_t)end);
        if (self->who->method != BY_FLOOR) timed_edit(self, scene->edits);
    }
}
