/* The short answer to "which is fastest?": the few cases and cores that the summary shows, in the
   terminal and on the report's page. */
#ifndef LLK_ANSWER_H
#define LLK_ANSWER_H

#include "printing.h"
#include "ranking.h"

typedef LIST_OF(const result_row *) row_list;

typedef struct {
    const char *title;
    row_list cases; /* the winner's row of each; there may be none */
    row_list cores; /* a row of each core to show: those of CORES= or else the classics, and the
                       user's own */
    size_t rivals;  /* how many cores have a time in some of these cases */
} answer_part;

/* The link test, or if that was not timed, another op. It keeps at most `most` cases. */
answer_part answer_links(const results *table, size_t most);
answer_part answer_uses(const results *table);
void answer_free(answer_part *self);

bool answer_is_game_use(const result_row *like); /* the others take one large board */
/* As "8x18 game", "256x256, 10% full" or "click: draws each link". */
case_text answer_label(const result_row *like);
/* What the cases leave unsaid, as a sentence; or "". */
const char *answer_note(const answer_part *self);

/* False for the cores and rows that come with LLK. */
bool answer_is_own(const char *core);
/* The winner's row of one case for each board and fill, games first. Where there is a choice, it is
   the case with two turns and balanced pairs. Free the items. */
row_list answer_cases(const results *table, result_op op);

#endif
