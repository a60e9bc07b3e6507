/* What users' plain functions take: the cases that they need, and a note on those that they skip.
 */
#include "plan_parts.h"
#include "text.h"
#include <string.h>

static const function_conventions *conventions_of(const bench_options *options, size_t index) {
    return outside_conventions(options->contenders.items[index].options.core);
}

/* Equal cases merge, so these lists may repeat themselves. */
bool plan_follow_functions(planner *self, bench_options *wanted) {
    const bool chooses_sizes = !wanted->sizes.count && !wanted->boards.count;
    bool chooses_turns = false, any = false, any_size = false;
    for (size_t i = 0; i < wanted->contenders.count; i++) {
        const function_conventions *takes = conventions_of(wanted, i);
        if (!takes) continue;
        any = true;
        any_size |= !takes->exact;
        chooses_turns |=
            takes->rules.max_turns != 2 && !wanted->turns.count && !wanted->boards.count;
        *(takes->rules.ring ? &self->with_ring : &self->without_ring) = true;
    }
    self->with_ring |= !any;
    for (size_t i = 0; i < wanted->contenders.count; i++) {
        const function_conventions *takes = conventions_of(wanted, i);
        if (takes && chooses_turns) LIST_ADD(wanted->turns, takes->rules.max_turns);
        if (takes && chooses_sizes && takes->exact)
            LIST_ADD(wanted->sizes, options_size(takes->rows, takes->cols));
    }
    return chooses_sizes && (any_size || !any);
}

static bool has_link(const bench_case *source) { return source->ops & OP_BIT(OP_LINK); }

static bool is_first_of_its_size(const bench_plan *plan, const bench_case *source) {
    const bench_case *first = plan->cases.items;
    while (!has_link(first) || first->like.rows != source->like.rows ||
           first->like.cols != source->like.cols)
        first++;
    return first == source;
}

static bool takes_size(const bench_plan *plan, const contender *who, const result_row *size) {
    for (size_t i = 0; i < plan->cases.count; i++) {
        const result_row *like = &plan->cases.items[i].like;
        const llk_rules rules = {
            .max_turns = like->turns, .ring = like->ring, .shift = like->shift};
        if (has_link(&plan->cases.items[i]) && like->rows == size->rows &&
            like->cols == size->cols &&
            llk_core_supports(who->options.core, like->rows, like->cols, rules))
            return true;
    }
    return false;
}

static void note_function(const bench_plan *plan, const contender *who) {
    char skipped[400] = "", takes[CONVENTIONS_TEXT_SIZE];
    bool takes_any = false;
    for (const bench_case *one = plan->cases.items; one < plan->cases.items + plan->cases.count;
         one++) {
        if (!has_link(one) || !is_first_of_its_size(plan, one)) continue;
        const size_t used = strlen(skipped);
        if (takes_size(plan, who, &one->like))
            takes_any = true;
        else
            snprintf(skipped + used, sizeof skipped - used, "%s%dx%d", used ? ", " : "",
                     one->like.rows, one->like.cols);
    }
    conventions_describe(outside_conventions(who->options.core), takes);
    if (*skipped)
        text_report(stderr, "%s %s %s: it takes %s.", who->name,
                    takes_any ? "skips" : "is not timed, since it skips", skipped, takes);
    else if (!takes_any)
        text_report(stderr, "%s is not timed: a plain function takes the op link alone.",
                    who->name);
}

void plan_note_functions(const bench_plan *plan, const bench_options *options) {
    for (size_t i = 0; i < options->contenders.count; i++)
        if (conventions_of(options, i)) note_function(plan, &options->contenders.items[i]);
}
