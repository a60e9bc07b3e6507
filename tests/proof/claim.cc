#include "claim.h"

#include <algorithm>
#include <iterator>

namespace proof {
namespace {

constexpr size_t MOST_VALUES = 16;

Word pointer_to(Place place) { return {place.offset, nullptr, place.object}; }

Bit any_is_filled(const std::vector<size_t> &anchors, const Cells &cells) {
    Bit any = NO;
    for (const size_t n : anchors) any = either(any, negated(is_empty(cells[n])));
    return any;
}

} // namespace

void Claim::unset_loose(Memory &memory) const {
    for (const auto &entry : loose) memory.unset(entry.first);
}

void Claim::loosen(Memory &memory, const Cells &cells) const {
    for (const auto &[place, rest] : loose) {
        const Memory fresh = memory;
        memory.unset(place);
        if (!rest.anchors.empty()) memory.merge(any_is_filled(rest.anchors, cells), fresh);
        if (rest.values.empty() || !fresh.can_write(pointer_to(place), 1)) continue;
        Word byte = fresh.read(pointer_to(place), 8);
        for (const uint64_t value : rest.values) byte = choose(new_unset(), Word{value}, byte);
        memory.write(pointer_to(place), 8, byte);
    }
}

Bit Claim::is_broken(const Difference &difference, const Word &byte, const Cells &cells) const {
    const auto at = loose.find(difference.place);
    if (at == loose.end()) return difference.when;
    const Rest &rest = at->second;
    Bit is_claimed = rest.values.empty() ? any_is_filled(rest.anchors, cells) : YES;
    for (const uint64_t value : rest.values)
        is_claimed = both(is_claimed, negated(equal(byte, {value})));
    return both(is_claimed, difference.when);
}

/* An update has left this value in the byte, on a board with these empty cells. Anchors suit an
   index that is stale for empty cells; values suit a bound that only grows. */
void Claim::yield(Place place, const std::vector<size_t> &empty_cells, uint64_t value) {
    Rest &rest = loose.try_emplace(place, Rest{empty_cells, {}}).first->second;
    std::vector<size_t> kept;
    std::set_intersection(rest.anchors.begin(), rest.anchors.end(), empty_cells.begin(),
                          empty_cells.end(), std::back_inserter(kept));
    rest.anchors = kept;
    if (kept.empty()) rest.values.insert(value);
    if (rest.values.size() > MOST_VALUES) give_up(place);
}

Bit Claim::weaken(const Path &end, const std::vector<Difference> &differences, const Cells &cells,
                  bool after_update) {
    /* Any other byte is given up at its first breach, which is quicker. */
    const auto is_prized = [&](Place place) { return after_update && Memory::was_read(place); };
    for (Bit example = NO;;) {
        std::vector<Word> bytes;
        std::vector<Bit> breaches;
        for (const Difference &one : differences) {
            const auto at = loose.find(one.place);
            const bool has_values = at != loose.end() && !at->second.values.empty();
            bytes.push_back(has_values || is_prized(one.place)
                                ? end.memory.read(pointer_to(one.place), 8)
                                : Word{});
            breaches.push_back(is_broken(one, bytes.back(), cells));
        }
        if (std::all_of(breaches.begin(), breaches.end(), [](Bit bit) { return bit == NO; }))
            return example;
        Search search;
        search.require(end.condition());
        search.require_any(breaches);
        for (const Bits &cell : cells) search.watch(is_empty(cell));
        for (size_t n = 0; n < bytes.size(); n++)
            for (unsigned i = 0; i < 8 && breaches[n] != NO; i++) search.watch(bytes[n][i]);
        if (!search.find()) return example;

        std::vector<size_t> empty_cells;
        for (size_t n = 0; n < cells.size(); n++)
            if (search.value(is_empty(cells[n]))) empty_cells.push_back(n);
        for (size_t n = 0; n < differences.size(); n++) {
            const Place place = differences[n].place;
            if (!search.value(breaches[n])) continue;
            if (is_prized(place))
                yield(place, empty_cells, value_of(bytes[n], search));
            else
                give_up(place);
            if (Memory::was_read(place)) example = both(end.condition(), breaches[n]);
        }
    }
}

bool Claim::matters_against(const Claim &earlier) const {
    return std::any_of(loose.begin(), loose.end(), [&](const auto &entry) {
        const auto at = earlier.loose.find(entry.first);
        return Memory::was_read(entry.first) &&
               (at == earlier.loose.end() || at->second.anchors != entry.second.anchors ||
                at->second.values != entry.second.values);
    });
}

} // namespace proof
