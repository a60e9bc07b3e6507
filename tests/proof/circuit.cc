#include "circuit.h"

#include <algorithm>
#include <ccadical.h>

namespace proof {
namespace {

constexpr size_t MOST_NODES = size_t{1} << 25, MEMO_SLOTS = size_t{1} << 18;
constexpr uint16_t UNMEASURED = 0, GATE = UINT16_MAX, MOST_MEASURED = 2000;
constexpr Bit TOO_COSTLY = UINT32_MAX;

/* An input tests itself. `low` is never a negation, so a function has one diagram and not two. */
struct Node {
    Bit test, high, low;
    uint32_t next; /* in its bucket */
    uint32_t visit;
    uint16_t size; /* of its diagram, or GATE if it is not one */
    bool is_input;
};

struct Memo {
    Bit test, high, low, result;
};

std::vector<Node> nodes{{UINT32_MAX, NO, NO, 0, 0, 1, false}}; /* node 0 is NO */
std::vector<uint32_t> buckets(size_t{1} << 16);
std::vector<Memo> memos(MEMO_SLOTS);
uint32_t diagram_limit, visits;
int64_t steps_left;

size_t hash_of(Bit a, Bit b, Bit c) {
    return (a * 0x9e3779b97f4a7c15u + b * 0xc2b2ae3d27d4eb4fu + c * 0x165667b19e3779f9u) >> 32;
}

uint32_t &bucket_of(const Node &node) {
    return buckets[hash_of(node.test, node.high, node.low) & (buckets.size() - 1)];
}

/* Such nodes are many, and nothing looks for them. */
bool is_unset(const Node &node) { return node.is_input && node.size == GATE; }

void link(uint32_t number) {
    if (is_unset(nodes[number])) return;
    uint32_t &head = bucket_of(nodes[number]);
    nodes[number].next = head;
    head = number;
}

Bit append(Node node) {
    if (nodes.size() == MOST_NODES) throw Stop{"its circuit outgrows the memory"};
    if (nodes.size() == buckets.size()) {
        buckets.assign(2 * buckets.size(), 0);
        for (uint32_t number = 1; number < nodes.size(); number++) link(number);
    }
    const auto number = static_cast<uint32_t>(nodes.size());
    nodes.push_back(node);
    link(number);
    return 2 * number;
}

Bit new_input(uint16_t size) {
    return append({static_cast<Bit>(2 * nodes.size()), YES, NO, 0, 0, size, true});
}

bool is_diagram_after(Bit bit, Bit variable) {
    return nodes[bit / 2].size != GATE && nodes[bit / 2].test > variable;
}

/* The node for `test ? high : low`, where `test` is no negation. */
Bit make(Bit test, Bit high, Bit low) {
    if (high == low) return low;
    if (low & 1) return negated(make(test, negated(high), negated(low)));
    Node node{test, high, low, 0, 0, GATE, false};
    for (uint32_t at = bucket_of(node); at; at = nodes[at].next)
        if (nodes[at].test == test && nodes[at].high == high && nodes[at].low == low) return 2 * at;
    if (nodes[test / 2].is_input && nodes[test / 2].size != GATE && is_diagram_after(high, test) &&
        is_diagram_after(low, test))
        node.size = UNMEASURED;
    return append(node);
}

void count_nodes(Bit bit, uint16_t &count) {
    Node &node = nodes[bit / 2];
    if (bit <= YES || node.visit == visits || count > MOST_MEASURED) return;
    node.visit = visits;
    count++;
    count_nodes(node.high, count);
    count_nodes(node.low, count);
}

/* Brings a choice to its simplest form. True if that is a single bit, which is left in `low`. */
bool simplify(Bit &test, Bit &high, Bit &low) {
    if (test & 1) {
        test = negated(test);
        std::swap(high, low);
    }
    if (test == NO) return true;
    if (high / 2 == test / 2) high = high == test ? YES : NO;
    if (low / 2 == test / 2) low = low == test ? NO : YES;
    if (high > YES || low > YES) return high == low;
    if (high != low) low ^= test;
    return true;
}

/* A diagram's function, with its first variable or an earlier one set to `value`. */
Bit given(Bit bit, Bit variable, bool value) {
    const Node &node = nodes[bit / 2];
    return node.test != variable ? bit : (value ? node.high : node.low) ^ (bit & 1);
}

Memo &memo_of(Bit test, Bit high, Bit low) { return memos[hash_of(test, high, low) % MEMO_SLOTS]; }

/* The choice among three diagrams, variable by variable. */
Bit expand(Bit test, Bit high, Bit low) {
    if (simplify(test, high, low)) return low;
    Memo &memo = memo_of(test, high, low);
    if (memo.test == test && memo.high == high && memo.low == low) return memo.result;
    if (--steps_left < 0) return TOO_COSTLY;
    const Bit first = std::min({nodes[test / 2].test, nodes[high / 2].test, nodes[low / 2].test});
    Bit parts[2];
    for (const bool value : {false, true}) {
        parts[value] =
            expand(given(test, first, value), given(high, first, value), given(low, first, value));
        if (parts[value] == TOO_COSTLY) return TOO_COSTLY;
    }
    memo = {test, high, low, make(first, parts[true], parts[false])};
    return memo.result;
}

} // namespace

Bit new_variable() { return new_input(1); }
Bit new_unset() { return new_input(GATE); }

bool is_small(Bit bit) {
    uint16_t &size = nodes[bit / 2].size;
    if (size == UNMEASURED) {
        visits++;
        count_nodes(bit, size);
    }
    return size <= diagram_limit;
}

Bit choose(Bit test, Bit high, Bit low) {
    if (simplify(test, high, low)) return low;
    if (is_small(test) && is_small(high) && is_small(low)) {
        steps_left = 4 * int64_t{diagram_limit};
        const Bit diagram = expand(test, high, low);
        if (diagram != TOO_COSTLY && is_small(diagram)) return diagram;
    }
    return make(test, high, low);
}

void limit_diagrams(uint32_t most) { diagram_limit = std::clamp<uint32_t>(most, 1, MOST_MEASURED); }

size_t node_count() { return nodes.size(); }

void forget_nodes(size_t count) {
    for (; nodes.size() > count; nodes.pop_back())
        if (!is_unset(nodes.back())) bucket_of(nodes.back()) = nodes.back().next;
    for (Memo &memo : memos)
        if (std::max({memo.test, memo.high, memo.low, memo.result}) / 2 >= count) memo = {};
}

/* ---- The solver ---- */

Search::Search() : solver(ccadical_init()) {
    ccadical_set_option(solver, "quiet", 1);
    ccadical_set_option(solver, "phase", 0); /* which makes for boards with few tiles */
    numbers[0] = 1;
    ccadical_add(solver, -1);
    ccadical_add(solver, 0);
}

Search::~Search() { ccadical_release(solver); }

int Search::encode(Bit bit) {
    std::vector<uint32_t> waiting;
    const auto literal = [&](Bit of) {
        const auto [at, is_new] = numbers.try_emplace(of / 2, static_cast<int>(numbers.size()) + 1);
        if (is_new) waiting.push_back(of / 2);
        return of & 1 ? -at->second : at->second;
    };
    const auto add_clause = [&](Bit a, Bit b, Bit c) {
        if (a == YES || b == YES || c == YES) return;
        for (const Bit part : {a, b, c})
            if (part != NO) ccadical_add(solver, literal(part));
        ccadical_add(solver, 0);
    };
    const int root = literal(bit);
    while (!waiting.empty()) {
        const Bit self = 2 * waiting.back();
        const Node node = nodes[waiting.back()];
        waiting.pop_back();
        if (node.is_input) continue;
        for (const Bit flip : {NO, YES}) {
            /* The side that the test picks gives its value. If one side is false, the other must
             * hold. */
            const Bit high = node.high ^ flip, low = node.low ^ flip, out = negated(self ^ flip);
            add_clause(high == NO || low != NO ? negated(node.test) : NO, high, out);
            add_clause(low == NO || high != NO ? node.test : NO, low, out);
        }
    }
    return root;
}

void Search::require_any(const std::vector<Bit> &bits) {
    std::vector<int> clause;
    clause.reserve(bits.size());
    for (const Bit bit : bits) clause.push_back(encode(bit));
    for (const int literal : clause) ccadical_add(solver, literal);
    ccadical_add(solver, 0);
}

bool Search::find() {
    constexpr int FOUND = 10, NONE = 20;
    const int status = ccadical_solve(solver);
    if (status == FOUND || status == NONE) return status == FOUND;
    throw Stop{"the solver gave no answer"};
}

bool Search::value(Bit bit) const {
    return (ccadical_val(solver, numbers.at(bit / 2)) > 0) != (bit & 1);
}

bool can_hold(Bit bit) {
    if (bit <= YES) return bit == YES;
    Search search;
    search.require(bit);
    return search.find();
}

} // namespace proof
