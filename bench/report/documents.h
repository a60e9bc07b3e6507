/* What llk-report writes. Each returns false after a message. */
#ifndef LLK_DOCUMENTS_H
#define LLK_DOCUMENTS_H

#include "selection.h"

/* index.html, with the SVG figures in `folder` inside it. */
bool write_page(const report *source, const selection *part, const char *folder, FILE *stream);
/* The Markdown file at `path`, with the table NAME between each
   <!-- generated: NAME --> and <!-- end generated -->. */
bool write_spliced(const report *source, const char *path, FILE *stream);
/* A LaTeX macro for each measured value that the file `names` lists, one on a line. */
bool write_numbers(const report *source, const char *names, FILE *stream);

#endif
