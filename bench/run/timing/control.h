/* The machine's own pace. */
#ifndef LLK_CONTROL_H
#define LLK_CONTROL_H

/* The time of one step of a fixed loop, which no change to the library can alter. */
double control_ns(void);

#endif
