/* Shows on standard error how far a check has come. A terminal gets one line, which is kept up to
   date. Any other stream gets a comment now and then, and only while a user's file is checked. */
#ifndef LLK_TICKER_H
#define LLK_TICKER_H

#include "llk.h"

void ticker_start(void); /* until then, and after the end, the other calls do nothing */
void ticker_step(const llk_core *core, const char *doing);
void ticker_add(size_t answers); /* a child may call this, wherever its output goes */
void ticker_end(void);

#endif
