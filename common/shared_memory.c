#define _DEFAULT_SOURCE /* NOLINT: for MAP_ANONYMOUS */
#include "shared_memory.h"

#include "list.h"
#include <sys/mman.h>

void *shared_allocate(size_t size) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return must_have(block == MAP_FAILED ? NULL : block);
}

void shared_free(void *block, size_t size) { munmap(block, size); }
