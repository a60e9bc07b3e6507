/* Each of the solver's methods by itself. Through llk_solve, the first decides most small boards.
 */
#include "exhaustive.h"
#include "game_model.h"
#include "solve/all_pairs.h"
#include "solve/proof.h"
#include "testing.h"

typedef void (*method)(llk_solver *solver);

static llk_solution solve_by(method chosen, const llk_board *board, uint64_t max_steps) {
    llk_pair moves[256];
    llk_solution solution;
    const llk_solve_options options = {.max_steps = max_steps};
    assert_int_equal(llk_solve_using(chosen, board, &options, moves, 256, &solution), LLK_OK);
    if (solution.verdict == LLK_SOLVABLE) assert_moves_clear(board, moves, solution.count);
    return solution;
}

/* Walls, holes, tiles that have yet to fall, uneven copies and either code path; or NULL. */
static llk_board *odd_board(llk_random *random, int side, int turns, llk_shift shift) {
    static game_model model;
    model_randomize(&model, random, side);
    model.rules.max_turns = turns;
    model.rules.shift = shift;
    const llk_options path = {.isa = llk_random_below(random, 2) ? LLK_ISA_BEST : LLK_ISA_PORTABLE};
    const int copies = llk_random_below(random, 3) ? 4 : LLK_RANDOM_COPIES;
    const llk_deal_options deal = {llk_random_next(random), copies, 0, false};
    llk_board *board;
    assert_int_equal(
        llk_board_new_with(&board, model.rows, model.cols, model.cells, model.rules, &path),
        LLK_OK);
    if (llk_deal(board, &deal, NULL, 0, NULL) == LLK_OK) return board;
    llk_board_free(board);
    return NULL;
}

/* ---- The link tests for many at once ---- */

static int links_seen[2]; /* no, yes */

/* Two random tiles of one group that are both on the work board, whether they link or not. */
static bool draw_pair(llk_solver *solver, const llk_lanes *lanes, int *pair) {
    *pair = (int)llk_random_below(&solver->random, (uint32_t)lanes->pair_count);
    return llk_work_board_holds(&solver->work, lanes->tiles[lanes->pairs[*pair].a].work_tile) &&
           llk_work_board_holds(&solver->work, lanes->tiles[lanes->pairs[*pair].b].work_tile);
}

/* Takes some pairs away, and notes the position and the pairs that then link. */
static void make_position(llk_solver *solver, const llk_lanes *lanes, uint64_t *position,
                          uint64_t *linked) {
    static llk_link_masks masks;
    llk_work_board *work = &solver->work;
    llk_work_board_reset(work);
    const int draws = 1 + (int)llk_random_below(&solver->random, 3 * (uint32_t)work->tiles);
    for (int i = 0, pair; i < draws; i++) {
        if (!draw_pair(solver, lanes, &pair)) continue;
        llk_work_board_move(work, lanes->tiles[lanes->pairs[pair].a].work_tile,
                            lanes->tiles[lanes->pairs[pair].b].work_tile, i == 0);
        for (int word = 0; word < lanes->words; word++)
            position[word] |= lanes->moves[pair * lanes->words + word];
    }
    assert_true(llk_link_masks_init(&masks, work));
    for (int pair = 0; pair < lanes->pair_count; pair++) {
        const int32_t a = lanes->tiles[lanes->pairs[pair].a].work_tile;
        const int32_t b = lanes->tiles[lanes->pairs[pair].b].work_tile;
        if (!llk_work_board_holds(work, a) || !llk_work_board_holds(work, b)) continue;
        const llk_link_masks_view view = llk_link_masks_look(&masks, work->where[a]);
        const bool links = llk_link_masks_linked(&masks, &view, work->where[b]);
        linked[pair / 64] |= (uint64_t)links << pair % 64;
        links_seen[links]++;
    }
}

/* The second batch is smaller, so that nothing may be left over from the first. */
static void check_batches(llk_solver *solver) {
    static llk_lanes lanes;
    memset(&lanes, 0, sizeof lanes);
    assert_true(llk_lanes_fit(solver) && llk_lanes_init(&lanes, solver));
    llk_batch *batch = llk_batch_new(&lanes);
    const size_t words = (size_t)(lanes.pair_count + 63) / 64;
    for (size_t count = solver->work.tiles % 32 ? 20 : LLK_WIDE_BITS; count > 0; count /= 16) {
        static uint64_t positions[LLK_WIDE_BITS][LLK_LANES_WORDS], found[LLK_WIDE_BITS * 64];
        static uint64_t expected[LLK_WIDE_BITS * 64];
        memset(positions, 0, count * sizeof *positions);
        memset(expected, 0, count * words * sizeof *expected);
        for (size_t i = 0; i < count; i++)
            make_position(solver, &lanes, positions[i], expected + i * words);
        llk_batch_look(batch, positions[0], LLK_LANES_WORDS, count);
        llk_batch_write_sets(batch, found);
        assert_memory_equal(found, expected, count * words * sizeof *found);
    }
    llk_grid_release(solver->grid, batch);
    llk_grid_release(solver->grid, lanes.moves);
}

static void check_all_pairs(llk_solver *solver) {
    static llk_link_masks masks;
    if (!llk_all_pairs_fit(solver)) return;
    llk_all_pairs *all = llk_all_pairs_new(solver);
    const int32_t *where = solver->work.where;
    assert_true(llk_link_masks_init(&masks, &solver->work));
    /* The tiles go in the order of the members, so a pair's second tile is the last to go. */
    for (int gone = 0; gone < solver->work.tiles; gone++) {
        llk_all_pairs_test(solver->grid, all);
        for (int pair = 0; pair < all->count; pair++) {
            const uint16_t *ends = all->pairs[pair].ends;
            assert_int_equal(llk_wide_word(all->open, pair / 64) >> pair % 64 & 1, ends[1] >= gone);
            if (ends[1] < gone || (pair + gone) % 4) continue;
            const llk_link_masks_view view =
                llk_link_masks_look(&masks, where[solver->members[ends[1]]]);
            const bool links =
                llk_link_masks_linked(&masks, &view, where[solver->members[ends[0]]]);
            assert_int_equal(llk_wide_word(all->linked, pair / 64) >> pair % 64 & 1, links);
            links_seen[links]++;
        }
        llk_all_pairs_flip(all, gone);
        llk_link_masks_flip(&masks, where[solver->members[gone]]);
    }
    llk_grid_release(solver->grid, all);
}

static void wide_link_tests_agree_with_the_plain_one(void **state) {
    (void)state;
    llk_random random = {1};
    for (int shift = 0; shift < MODEL_SHIFTS; shift++) {
        links_seen[0] = links_seen[1] = 0;
        for (int i = 0; i < 100; i++) {
            const int turns = shift && i % 2 ? i / 2 % 2 : 2;
            llk_board *board = odd_board(&random, i % 20 ? 9 : 22, turns, (llk_shift)shift);
            if (board) solve_by(shift ? check_batches : check_all_pairs, board, 0);
            llk_board_free(board);
        }
        assert_true(links_seen[0] > 1000 && links_seen[1] > 1000);
    }
}

/* ---- Verdicts ---- */

/* The proof gives no moves, so where it meets a win the verdict stays unknown. */
static void only_prove(llk_solver *solver) {
    static llk_lanes lanes;
    static llk_proof proof;
    memset(&lanes, 0, sizeof lanes);
    memset(&proof, 0, sizeof proof);
    assert_true(llk_lanes_init(&lanes, solver));
    llk_batch *batch = llk_batch_new(&lanes);
    llk_proof_init(&proof, solver, batch);
    solver->reason = "it met a win";
    if (llk_proof_run(&proof, UINT64_MAX)) solver->verdict = LLK_UNSOLVABLE;
    assert_int_equal(proof.is_won, llk_solve_is_open(solver));
    llk_proof_free(&proof, solver->grid);
    llk_grid_release(solver->grid, batch);
    llk_grid_release(solver->grid, lanes.moves);
}

/* The proof prunes by safe moves and by sleep, so it must still meet a win wherever there is one.
 */
static void under_shifts_they_agree_with_exhaustive_search(void **state) {
    (void)state;
    llk_random random = {2};
    int counts[2] = {0, 0};
    for (int i = 0; i < 1600; i++) {
        const llk_shift shift = (llk_shift)(1 + i % 8);
        const llk_rules rules = {i % 3, i % 7 == 0, shift, 0};
        llk_board *board = i / 8 % 2
                               ? odd_board(&random, 5, i % 3, shift)
                               : dealt_board(4, 6, rules, (llk_deal_options){.seed = (uint64_t)i});
        if (!board) continue;
        const bool solvable = exhaustive_solvable(board);
        assert_int_equal(solve_by(only_prove, board, 0).verdict == LLK_UNSOLVABLE, !solvable);
        if (i % 5 == 0)
            assert_int_equal(solve_by(llk_solve_by_beam, board, 0).verdict,
                             solvable ? LLK_SOLVABLE : LLK_UNSOLVABLE);
        counts[solvable]++;
        llk_board_free(board);
    }
    assert_true(counts[0] > 250 && counts[1] > 250);
}

/* Few boards are lost by taking such a pair first, so the random ones above do not show it. */
static void a_pair_with_tiles_between_in_its_lane_is_not_safe(void **state) {
    (void)state;
    static const char *const boards[] = {"414566/643132/234562/311525",
                                         "112453/563256/645413/321426"};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        static game_model model;
        model_parse(&model, boards[i]);
        model.rules = (llk_rules){2, false, LLK_SHIFT_LEFT, 0};
        llk_board *board = model_board(&model);
        assert_true(exhaustive_solvable(board));
        assert_int_equal(solve_by(only_prove, board, 0).verdict, LLK_UNKNOWN);
        llk_board_free(board);
    }
}

static void search_to_the_end(llk_solver *solver) { llk_solve_by_searching(solver, UINT64_MAX); }

/* Here levels fill many chunks, and the proof forgets positions. The search prunes nothing. */
static void the_proof_agrees_with_depth_first_search_on_larger_boards(void **state) {
    (void)state;
    int counts[2] = {0, 0};
    for (uint64_t seed = 0; seed < 80; seed++) {
        const llk_rules rules = {2, false, (llk_shift)(1 + seed % 8), 0};
        llk_board *board = dealt_board(8, 9, rules, (llk_deal_options){.seed = seed});
        const llk_verdict verdict = solve_by(search_to_the_end, board, 300000).verdict;
        if (verdict != LLK_UNKNOWN) {
            const llk_solution proof = solve_by(only_prove, board, 300000);
            assert_int_equal(proof.verdict == LLK_UNSOLVABLE, verdict == LLK_UNSOLVABLE);
            counts[verdict] += proof.steps <= 300000;
        }
        llk_board_free(board);
    }
    assert_true(counts[LLK_SOLVABLE] > 5 && counts[LLK_UNSOLVABLE] > 5);
}

static void without_a_shift_they_agree_with_exhaustive_search(void **state) {
    (void)state;
    llk_random random = {3};
    int counts[3] = {0, 0, 0}, missed_wins = 0;
    for (int i = 0; i < 1000; i++) {
        const llk_rules rules = {2, false, LLK_SHIFT_NONE, 0};
        llk_board *board =
            i % 2 ? odd_board(&random, 5, 2, LLK_SHIFT_NONE)
                  : dealt_board(1 + i % 4 / 2, 12, rules, (llk_deal_options){.seed = (uint64_t)i});
        if (!board) continue;
        const llk_verdict truth = exhaustive_solvable(board) ? LLK_SOLVABLE : LLK_UNSOLVABLE;
        const llk_verdict repaired = solve_by(llk_solve_by_repairing, board, 0).verdict;
        assert_true(repaired == truth || repaired == LLK_UNKNOWN);
        assert_int_equal(solve_by(llk_solve_by_pairing, board, 0).verdict, truth);
        counts[repaired]++;
        missed_wins += repaired == LLK_UNKNOWN && truth == LLK_SOLVABLE;
        llk_board_free(board);
    }
    assert_true(counts[LLK_SOLVABLE] > 100);
    assert_true(counts[LLK_UNSOLVABLE] > 100);
    /* The repair is there to find wins. It may leave any lost board to the exact search. */
    assert_true(20 * missed_wins < counts[LLK_SOLVABLE]);
}

/* The most tiles, the longest lanes, the most lines and nearly the most pairs that each takes. */
static void they_work_at_their_limits(void **state) {
    (void)state;
    static const struct {
        int rows, cols, copies;
        llk_shift shift;
    } cases[] = {{8, 60, 16, LLK_SHIFT_RIGHT}, {16, 32, 16, LLK_SHIFT_UP},
                 {2, 45, 90, LLK_SHIFT_RIGHT}, {2, 60, 4, LLK_SHIFT_INWARD_Y},
                 {8, 60, 8, LLK_SHIFT_NONE},   {8, 8, 64, LLK_SHIFT_NONE}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        llk_board *board =
            dealt_board(cases[i].rows, cases[i].cols, (llk_rules){2, true, cases[i].shift, 0},
                        (llk_deal_options){1, cases[i].copies, 0, true});
        const method chosen = cases[i].shift ? llk_solve_by_beam : llk_solve_by_repairing;
        assert_int_equal(solve_by(chosen, board, 50000000).verdict, LLK_SOLVABLE);
        llk_board_free(board);
    }
}

static uint64_t steps_to_win(method chosen, const llk_board *board) {
    const llk_solution solution = solve_by(chosen, board, 200000);
    return solution.verdict == LLK_SOLVABLE ? solution.steps : 0;
}

/* One try of the beam costs more than most wins under gravity do. */
static void the_search_is_not_cut_short_near_a_win(void **state) {
    (void)state;
    int slow = 0, kept = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        const llk_rules rules = {2, true, LLK_SHIFT_DOWN, 0};
        llk_board *board = dealt_board(8, 18, rules, (llk_deal_options){.seed = seed});
        const uint64_t steps = steps_to_win(search_to_the_end, board);
        llk_solution solution;
        llk_solve(board, &(llk_solve_options){.max_steps = 200000}, NULL, 0, &solution);
        slow += steps > 50000;
        kept += steps > 50000 && solution.steps == steps;
        llk_board_free(board);
    }
    assert_true(slow > 5 && 2 * kept > slow);
}

/* A study's counts rest on this. If a change to the solver moves these, record the study again. */
static void steps_are_the_same_on_every_machine_and_code_path(void **state) {
    (void)state;
    static const uint64_t expected[MODEL_SHIFTS] = {4789,   316327, 367760, 800142, 553010,
                                                    801573, 105796, 147476, 13257};
    for (int i = 0; i < 2 * MODEL_SHIFTS; i++) {
        const llk_rules rules = {2, true, (llk_shift)(i / 2), 0};
        const llk_options path = {.isa = i % 2 ? LLK_ISA_PORTABLE : LLK_ISA_BEST};
        int32_t cells[9 * 16];
        uint64_t steps = 0;
        llk_board *board;
        llk_solution solution;
        for (int cell = 0; cell < 9 * 16; cell++) cells[cell] = 1;
        assert_int_equal(llk_board_new_with(&board, 9, 16, cells, rules, &path), LLK_OK);
        for (uint64_t seed = 0; seed < 2; seed++) {
            llk_deal(board, &(llk_deal_options){.seed = seed}, NULL, 0, NULL);
            llk_solve(board, &(llk_solve_options){.max_steps = 400000}, NULL, 0, &solution);
            steps += solution.steps;
        }
        assert_int_equal(steps, expected[i / 2]);
        llk_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_link_tests_agree_with_the_plain_one),
        cmocka_unit_test(under_shifts_they_agree_with_exhaustive_search),
        cmocka_unit_test(a_pair_with_tiles_between_in_its_lane_is_not_safe),
        cmocka_unit_test(the_proof_agrees_with_depth_first_search_on_larger_boards),
        cmocka_unit_test(without_a_shift_they_agree_with_exhaustive_search),
        cmocka_unit_test(they_work_at_their_limits),
        cmocka_unit_test(the_search_is_not_cut_short_near_a_win),
        cmocka_unit_test(steps_are_the_same_on_every_machine_and_code_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
