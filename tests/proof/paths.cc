/* Splitting and merging paths. */
#include "executor.h"

#include <algorithm>
#include <map>

namespace proof {
namespace {

constexpr size_t MOST_VALUES = 1024;
constexpr size_t MOST_APART = 512; /* past this many paths, known numbers are merged too */

/* No board takes both paths, so what one has not in common with the other tells them apart. */
void merge_into(Path &path, const Path &other, const std::vector<Register> &live) {
    const auto shared =
        static_cast<size_t>(std::mismatch(path.conditions.begin(), path.conditions.end(),
                                          other.conditions.begin(), other.conditions.end())
                                .first -
                            path.conditions.begin());
    const Bit is_other = other.condition(shared), any = either(is_other, path.condition(shared));
    for (const Register n : live)
        path.registers[n] = choose(is_other, other.registers[n], path.registers[n]);
    path.memory.merge(is_other, other.memory);
    path.conditions.resize(shared);
    if (any != YES) path.conditions.push_back(any);
}

/* Tries both values of each bit from `next` on. False if the diagrams grow too large for that. */
bool split_bits(const Word &word, unsigned next, uint64_t value, Bit when,
                std::vector<uint64_t> &values) {
    if (when == NO) return true;
    if (!is_small(when) || values.size() == MOST_VALUES) return false;
    if (next == 64) {
        values.push_back(value);
        return true;
    }
    return split_bits(word, next + 1, value, both(when, negated(word[next])), values) &&
           split_bits(word, next + 1, value | uint64_t{1} << next, both(when, word[next]), values);
}

} // namespace

Bit Path::condition(size_t first) const {
    Bit all = YES;
    for (size_t n = conditions.size(); n-- > first;) all = both(conditions[n], all);
    return all;
}

void merge_paths(const Function &function, std::vector<Path> &paths) {
    if (paths.size() < 2) return;
    const std::vector<Register> &live = function.live[paths[0].at];
    std::map<std::vector<uint64_t>, std::vector<size_t>> alike;
    std::vector<Path> merged;
    /* The last to arrive have the most in common, as when a loop has many ways out. */
    for (auto path = paths.rbegin(); path != paths.rend(); ++path) {
        std::vector<uint64_t> key;
        for (const Register n : live) {
            const Word &word = path->registers[n];
            if (word.object ||
                (word.is_known() && function.steers[n] && paths.size() <= MOST_APART))
                key.insert(key.end(), {n, word.object, word.number});
        }
        std::vector<size_t> &others = alike[key];
        const auto fit = std::find_if(others.begin(), others.end(), [&](size_t other) {
            return merged[other].memory.can_merge(path->memory);
        });
        if (fit != others.end()) {
            merge_into(merged[*fit], *path, live);
        } else {
            others.push_back(merged.size());
            merged.push_back(std::move(*path));
        }
    }
    std::reverse(merged.begin(), merged.end());
    paths = std::move(merged);
}

bool list_values(const Word &word, const Path &path, std::vector<uint64_t> &values) {
    if (split_bits(word, 0, 0, path.conditions.front(), values)) return true;
    values.clear();
    Search search;
    for (const Bit condition : path.conditions) search.require(condition);
    for (unsigned i = 0; i < 64; i++) search.watch(word[i]);
    while (search.find()) {
        if (values.size() == MOST_VALUES) return false;
        values.push_back(value_of(word, search));
        std::vector<Bit> another(64);
        for (unsigned i = 0; i < 64; i++) another[i] = word[i] ^ search.value(word[i]);
        search.require_any(another);
    }
    return true;
}

} // namespace proof
