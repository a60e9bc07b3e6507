/* All of the library's memory comes from here. */
#include "board.h"

#include <stdlib.h>
#include <string.h>

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#include <sys/mman.h>
#ifndef MADV_HUGEPAGE /* strict C11 hides the declaration */
int madvise(void *start, size_t length, int advice);
#endif

/* On a large board a query touches a few scattered lines, and with small pages each of them also
   misses the TLB. This is a hint: nothing depends on it being taken. */
static void llk_memory_prefer_huge_pages(char *block, size_t bytes) {
    const size_t page = (size_t)2 << 20, skip = (page - (uintptr_t)block % page) % page;
    const int advise_huge_pages = 14;
    if (bytes >= skip + page)
        madvise(block + skip, (bytes - skip) / page * page, advise_huge_pages);
}
#else
static void llk_memory_prefer_huge_pages(char *block, size_t bytes) { (void)block, (void)bytes; }
#endif

/* A block starts on a cache line. The address to release stands just before it. */
enum { LLK_MEMORY_ALIGN = 64, LLK_MEMORY_SLACK = LLK_MEMORY_ALIGN + sizeof(void *) };

/* Past this size, calloc may get fresh pages from the system, and leave them untouched. */
enum { LLK_MEMORY_LARGE = 1 << 16 };

LLK_INLINE void *llk_memory_get(const llk_grid *grid, size_t size, bool zeroed) {
    const size_t bytes = size + LLK_MEMORY_SLACK;
    const bool large = !grid->allocator.allocate && size > LLK_MEMORY_LARGE;
    char *raw;
    if (grid->allocator.allocate)
        raw = (char *)grid->allocator.allocate(grid->allocator.context, bytes);
    else
        raw = (char *)(large && zeroed ? calloc(bytes, 1) : malloc(bytes));
    if (!raw) return NULL;
    if (large) llk_memory_prefer_huge_pages(raw, bytes);
    char *block = raw + LLK_MEMORY_SLACK - (uintptr_t)(raw + LLK_MEMORY_SLACK) % LLK_MEMORY_ALIGN;
    memcpy(block - sizeof raw, &raw, sizeof raw);
    return zeroed && !large ? memset(block, 0, size) : block;
}

void *llk_grid_reserve(const llk_grid *grid, size_t bytes) {
    return llk_memory_get(grid, bytes, false);
}

void *llk_grid_allocate(const llk_grid *grid, size_t count, size_t size) {
    if (size != 0 && count > (SIZE_MAX - LLK_MEMORY_SLACK) / size) return NULL;
    return llk_memory_get(grid, count * size, true);
}

void llk_grid_release(const llk_grid *grid, void *block) {
    if (!block) return;
    void *raw;
    memcpy(&raw, (char *)block - sizeof raw, sizeof raw);
    if (grid->allocator.release)
        grid->allocator.release(grid->allocator.context, raw);
    else
        free(raw);
}

bool llk_list_reserve(const llk_grid *grid, llk_list *list, size_t more, size_t size) {
    if (more <= list->capacity - list->count) return true;
    if (more > SIZE_MAX / 2 - list->count) return false;
    size_t capacity = list->capacity ? list->capacity * 2 : 32;
    if (capacity < list->count + more) capacity = list->count + more;
    void *items = llk_grid_allocate(grid, capacity, size);
    if (!items) return false;
    if (list->items) memcpy(items, list->items, list->capacity * size);
    llk_grid_release(grid, list->items);
    list->items = items;
    list->capacity = capacity;
    return true;
}

void llk_list_free(const llk_grid *grid, llk_list *list) {
    llk_grid_release(grid, list->items);
    memset(list, 0, sizeof *list);
}
