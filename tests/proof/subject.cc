#include "subject.h"

namespace proof {

constexpr uint64_t CELL_BYTES = 4, POINTER_BYTES = 8;

static uint64_t count_of(int number) { return static_cast<uint32_t>(number); }

Subject::Subject(const proof_task &task)
    : task(task), program({task.bitcode_files, task.bitcode_files + task.file_count}),
      core(program.function("llk_prove_supports") != nullptr) {}

Run Subject::call(const char *name, const Memory &memory, std::vector<Word> arguments,
                  const std::vector<int> &numbers, const std::vector<Bit> &given) {
    for (const int number : numbers) arguments.push_back({count_of(number)});
    const Function *function = program.function(name);
    if (!function || function->parameters != arguments.size())
        throw Stop{std::string("a macro hides ") + name};
    return execute(program, *function, arguments, memory, given);
}

bool Subject::call_for_flag(const char *name, const Memory &memory,
                            const std::vector<Word> &arguments, const std::vector<int> &numbers) {
    const Run run = call(name, memory, arguments, numbers);
    if (!run.faults.empty()) throw Stop{run.faults[0].text};
    std::vector<Difference> changes;
    if (run.ends.size() != 1 || !run.ends[0].registers[0].is_known() ||
        !memory.compare(run.ends[0].memory, changes) || !changes.empty())
        throw Stop{"its supports() reads unset memory, or changes a global"};
    return run.ends[0].registers[0].number != 0;
}

bool Subject::is_supported() {
    return !core || call_for_flag("llk_prove_supports", globals(), {},
                                  {task.rows, task.cols, task.rules.max_turns, task.rules.ring});
}

/* 0, any positive number, or for a core a wall. Each is there with no side condition: where the
   bits of a kind would all be 0, the kind is 1. A function sees a wall as one more kind. */
Bits Subject::new_cell() const {
    const Bit is_filled = new_variable(), is_wall = core ? new_variable() : NO;
    Bits cell;
    for (unsigned i = 31; i-- > 0;) cell.at[i] = new_variable();
    Bit has_high_bit = NO;
    for (unsigned i = 1; i < 31; i++) has_high_bit = either(has_high_bit, cell.at[i]);
    cell.at[0] = either(cell.at[0], negated(has_high_bit));
    const Word wall{count_of(LLK_WALL)};
    for (unsigned i = 0; i < 32; i++)
        cell.at[i] = both(is_filled, choose(is_wall, wall[i], cell.at[i]));
    return cell;
}

/* A core's cells are one object, with two frames. A function has an object for each row. */
Word Subject::address_of(const Board &board, llk_pos at) const {
    if (!core) return {CELL_BYTES * count_of(at.col + 1), nullptr, board.own[count_of(at.row + 1)]};
    return {CELL_BYTES * count_of((at.row + 2) * (task.cols + 4) + at.col + 2), nullptr,
            board.own[0]};
}

void Subject::set_cell(Board &board, llk_pos at, const Bits &cell) const {
    board.memory.write(address_of(board, at), 32, word_from(cell));
}

Board Subject::lay_out(const Memory &memory, const Cells &cells) const {
    const int rows = task.rows, cols = task.cols;
    Board board{memory, {}, {}};
    const auto allocate = [&](uint64_t size) {
        return board.memory.allocate(size, Kind::Global, true);
    };
    if (core) {
        board.own.push_back(allocate(CELL_BYTES * count_of((rows + 4) * (cols + 4))).object);
        const int ring = task.rules.ring;
        for (int row = -2; row < rows + 2; row++)
            for (int col = -2; col < cols + 2; col++)
                if (row < -ring || row >= rows + ring || col < -ring || col >= cols + ring)
                    board.memory.write(address_of(board, {row, col}), 32, {count_of(LLK_WALL)});
    } else {
        board.handle = allocate(POINTER_BYTES * count_of(rows + 2));
        for (uint64_t row = 0; row < count_of(rows + 2); row++) {
            const Word line = allocate(CELL_BYTES * count_of(cols + 2));
            board.memory.write_pointer({POINTER_BYTES * row, nullptr, board.handle.object}, line);
            board.own.push_back(line.object);
        }
    }
    for (int cell = 0; cell < rows * cols; cell++)
        set_cell(board, {cell / cols, cell % cols}, cells[count_of(cell)]);
    return board;
}

Run Subject::start(const Board &board) {
    if (!core)
        return call("llk_prove_load", board.memory, {board.handle}, {task.rows + 2, task.cols + 2});
    return call("llk_prove_start", board.memory, {address_of(board, {0, 0})},
                {task.rows, task.cols, task.rules.max_turns, task.rules.ring});
}

bool Subject::is_fused(const Board &board) {
    return core && call_for_flag("llk_prove_is_fused", board.memory, {board.handle}, {});
}

Run Subject::ask(const Board &board, llk_pair pair, bool fused, const std::vector<Bit> &given) {
    std::vector<int> numbers = {pair.a.row, pair.a.col, pair.b.row, pair.b.col};
    if (!core) {
        for (int &number : numbers) number++;
        numbers.insert(numbers.begin(), {task.rows + 2, task.cols + 2});
    }
    return call(fused ? "llk_prove_fused" : "llk_prove_linked", board.memory, {board.handle},
                numbers, given);
}

Run Subject::update(const Board &board, llk_pos at, const Word &before,
                    const std::vector<Bit> &given) {
    return call("llk_prove_update", board.memory,
                {board.handle, {count_of(at.row)}, {count_of(at.col)}, before}, {}, given);
}

} // namespace proof
