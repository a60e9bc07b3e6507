/* Compiled to bitcode with the file under proof included before it. It calls that file as the
 * library does. LLK_PROVE_CORE names the file's llk_core. Otherwise it has `linked`, and with
 * LLK_PROVE_LOAD, `load` too. The names are long, because the file's macros are in force here.
 */
#ifdef LLK_PROVE_CORE

struct llk_prove_board {
    llk_grid llk_grid;
    void *llk_state;
    llk_query llk_fused;
};

static llk_grid llk_prove_grid(int llk_rows, int llk_cols, int llk_turns, int llk_ring) {
    return (llk_grid){llk_rows,         llk_cols, llk_turns,    llk_ring,
                      LLK_ISA_PORTABLE, 0,        llk_cols + 4, {0}};
}

int llk_prove_supports(int llk_rows, int llk_cols, int llk_turns, int llk_ring) {
    const llk_grid llk_described = llk_prove_grid(llk_rows, llk_cols, llk_turns, llk_ring);
    return llk_turns <= LLK_PROVE_CORE.max_turns &&
           (!LLK_PROVE_CORE.supports || LLK_PROVE_CORE.supports(&llk_described));
}

void *llk_prove_start(const int32_t *llk_cells, int llk_rows, int llk_cols, int llk_turns,
                      int llk_ring) {
    struct llk_prove_board *llk_self = llk_grid_allocate(0, 1, sizeof *llk_self);
    llk_self->llk_grid = llk_prove_grid(llk_rows, llk_cols, llk_turns, llk_ring);
    llk_self->llk_grid.cells = llk_cells;
    if (LLK_PROVE_CORE.build && !(llk_self->llk_state = LLK_PROVE_CORE.build(&llk_self->llk_grid)))
        return 0;
    if (LLK_PROVE_CORE.fuse)
        llk_self->llk_fused = LLK_PROVE_CORE.fuse(&llk_self->llk_grid, llk_self->llk_state);
    return llk_self;
}

int llk_prove_is_fused(struct llk_prove_board *llk_self) { return llk_self->llk_fused != 0; }

int llk_prove_fused(struct llk_prove_board *llk_self, int llk_r1, int llk_c1, int llk_r2,
                    int llk_c2) {
    return llk_self->llk_fused(llk_self->llk_state, (llk_pos){llk_r1, llk_c1},
                               (llk_pos){llk_r2, llk_c2});
}

int llk_prove_linked(struct llk_prove_board *llk_self, int llk_r1, int llk_c1, int llk_r2,
                     int llk_c2) {
    return LLK_PROVE_CORE.linked(&llk_self->llk_grid, llk_self->llk_state,
                                 (llk_pos){llk_r1, llk_c1}, (llk_pos){llk_r2, llk_c2});
}

void llk_prove_update(struct llk_prove_board *llk_self, int llk_row, int llk_col,
                      int32_t llk_before) {
    if (LLK_PROVE_CORE.update)
        LLK_PROVE_CORE.update(&llk_self->llk_grid, llk_self->llk_state, (llk_pos){llk_row, llk_col},
                              llk_before);
}

#else

#ifdef __clang_analyzer__ /* the lint has no user's file */
int linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2);
#endif

#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

void llk_prove_load(int **llk_board, int llk_rows, int llk_cols) {
#ifdef LLK_PROVE_LOAD
    load(llk_board, llk_rows, llk_cols);
#else
    (void)llk_board, (void)llk_rows, (void)llk_cols;
#endif
}

int llk_prove_linked(int **llk_board, int llk_rows, int llk_cols, int llk_r1, int llk_c1,
                     int llk_r2, int llk_c2) {
    return linked(llk_board, llk_rows, llk_cols, llk_r1, llk_c1, llk_r2, llk_c2) ? 1 : 0;
}

#endif
