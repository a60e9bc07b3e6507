/* Calls that an old library lacks. Left undefined, they would reach the program's own library. */
#include "llk.h"

/* Release 0.1.0 keeps the whole history, as its `llk replay` does. */
__attribute__((weak)) void llk_forget_history(llk_board *board) { (void)board; }

/* Before 0.3.0, every board has its full index from the start. */
__attribute__((weak)) llk_status llk_board_prepare(llk_board *board) {
    (void)board;
    return LLK_OK;
}
