/* The rule against the oracle, and circuits against the machine's own arithmetic. */
#include "oracle.h"
#include "rule.h"
#include "word.h"

#include <random>

#include <csetjmp>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
extern "C" {
#include <cmocka.h>
}

using namespace proof;

/* With known cells the rule's circuit folds to its answer. */
static void check_every_board(int rows, int cols, llk_rules rules) {
    const int count = rows * cols;
    std::vector<int32_t> cells(count);
    std::vector<Bit> empty(count);
    oracle *judge = oracle_new(rows, cols, cells.data(), rules.ring);
    for (unsigned board = 0; board < 1u << count; board++) {
        for (int n = 0; n < count; n++)
            empty[n] = !(cells[n] = static_cast<int32_t>(board >> n & 1));
        for (int b = 0; b < count; b++) {
            if (empty[b]) continue;
            const llk_pos goal = {b / cols, b % cols};
            Rule rule(rows, cols, rules, empty, goal);
            for (int a = 0; a < count; a++) {
                const llk_pos from = {a / cols, a % cols};
                if (a != b && !empty[a] &&
                    rule.joins(from) != oracle_linked(judge, from, goal, rules.max_turns))
                    fail_msg("%dx%d, board %u, cells %d and %d", rows, cols, board, a, b);
            }
        }
    }
    oracle_free(judge);
}

static void test_the_rule_is_the_oracles_on_all_small_boards(void **) {
    for (const bool ring : {false, true}) {
        for (int rows = 1; rows <= 12; rows++)
            for (int cols = 1; rows * cols <= 12; cols++)
                for (const int turns : {0, 1, 2, 3, LLK_ANY_TURNS})
                    if (turns <= 2 || rows * cols <= 9)
                        check_every_board(rows, cols, {turns, ring, LLK_SHIFT_NONE, 0});
    }
    check_every_board(4, 4, llk_classic_rules());
}

static void test_the_solver_reads_the_rule_alike_on_game_boards(void **) {
    constexpr int ROWS = 8, COLS = 18, CELLS = ROWS * COLS;
    std::mt19937 random(1);
    std::vector<Bit> empty(CELLS);
    for (Bit &cell : empty) cell = new_variable();
    int links = 0;
    for (int round = 0; round < 400; round++) {
        limit_diagrams(round % 3 * 100);
        const llk_rules rules = {round % 8 < 6 ? 2 : round / 8 % 4, round % 2 == 0, LLK_SHIFT_NONE,
                                 0};
        const int a = static_cast<int>(random() % CELLS),
                  b = (a + 1 + static_cast<int>(random() % (CELLS - 1))) % CELLS;
        const llk_pos from = {a / COLS, a % COLS}, goal = {b / COLS, b % COLS};
        std::vector<int32_t> cells(CELLS);
        Search search;
        for (int n = 0; n < CELLS; n++) {
            cells[n] = n == a || n == b || random() % 6 == 0;
            search.require(cells[n] ? negated(empty[n]) : empty[n]);
        }
        search.require(Rule(ROWS, COLS, rules, empty, goal).joins(from));
        oracle *judge = oracle_new(ROWS, COLS, cells.data(), rules.ring);
        const bool is_link = oracle_linked(judge, from, goal, rules.max_turns);
        oracle_free(judge);
        assert_int_equal(search.find(), is_link);
        links += is_link;
    }
    assert_true(links > 50 && links < 350);
}

/* Every result, for one pair of operands. One that C leaves undefined counts as 0. */
static std::vector<Word> results_of(unsigned width, const Word &a, const Word &b) {
    std::vector<Word> results = {
        flag(equal(a, b)),
        zeros_at_end(width, a, true),
        zeros_at_end(width, a, false),
        ones_in(width, a),
        resized(a, width, 3, false),
        resized(a, width, 64, true),
        flag(equal(compute(Sign::Multiply, 16, resized(a, 3, 16, true), resized(b, 4, 16, true)),
                   {}))};
    for (int n = 0; n <= static_cast<int>(Sign::Remainder); n++)
        for (const bool is_signed : {false, true}) {
            const auto sign = static_cast<Sign>(n);
            const Bit undefined = is_undefined(sign, width, a, b, is_signed);
            results.push_back(flag(undefined));
            results.push_back(choose(undefined, {}, compute(sign, width, a, b, is_signed)));
            results.push_back(flag(sign <= Sign::Multiply ? overflows(sign, width, a, b)
                                                          : less(width, a, b, is_signed)));
        }
    return results;
}

static void check_arithmetic(unsigned width, uint64_t x, uint64_t y, int unknowns) {
    Search search;
    const auto unknown = [&](uint64_t value) {
        return word_of(width, [&](unsigned i) {
            const Bit bit = new_variable();
            search.require(value >> i & 1 ? bit : negated(bit));
            return bit;
        });
    };
    const Word a = unknowns & 1 ? unknown(x) : Word{x}, b = unknowns & 2 ? unknown(y) : Word{y};
    const std::vector<Word> circuits = results_of(width, a, b),
                            numbers = results_of(width, {x}, {y});
    for (const Word &word : circuits)
        for (unsigned i = 0; i < 64; i++) search.watch(word[i]);
    assert_true(search.find());
    for (size_t n = 0; n < circuits.size(); n++)
        for (unsigned i = 0; i < 64; i++)
            if (search.value(circuits[n][i]) != numbers[n][i])
                fail_msg("result %zu of %llu and %llu", n, static_cast<unsigned long long>(x),
                         static_cast<unsigned long long>(y));
}

static void test_circuits_compute_as_the_machine_does(void **) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 300; round++) {
        const unsigned width = round % 50 == 0 ? 32 : round % 2 ? 8 : 5;
        const uint64_t all = (uint64_t{1} << width) - 1;
        const auto pick = [&] {
            const uint64_t edges[] = {
                0, 1, all, all / 2, all / 2 + 1, random() % width, random() & all, random() & all};
            return edges[random() % 8];
        };
        limit_diagrams(round % 5 * 20);
        const uint64_t x = pick(), y = pick();
        check_arithmetic(width, x, y, round % 3 + 1);
        forget_words();
        forget_nodes(1);
    }
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(test_the_rule_is_the_oracles_on_all_small_boards),
        cmocka_unit_test(test_the_solver_reads_the_rule_alike_on_game_boards),
        cmocka_unit_test(test_circuits_compute_as_the_machine_does)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
