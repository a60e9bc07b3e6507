/* The memory of one path through a program. Copies share all that neither has changed. */
#ifndef LLK_PROOF_MEMORY_H
#define LLK_PROOF_MEMORY_H

#include "word.h"

#include <memory>

namespace proof {

/* Objects are numbered from 1. These stand in the place of one, in a pointer. */
constexpr uint32_t FIRST_FUNCTION = 1u << 30, NOWHERE = UINT32_MAX;

enum class Kind : uint8_t { Global, Constant, Stack, Heap, GridHeap };

struct Place {
    uint32_t object;
    uint64_t offset;
    bool operator<(const Place &other) const {
        return object != other.object ? object < other.object : offset < other.offset;
    }
};

/* A byte that differs between two memories, on the boards where `when` holds. */
struct Difference {
    Place place;
    Bit when;
};

class Memory {
  public:
    static constexpr uint64_t MOST_BYTES = uint64_t{1} << 26; /* in one object */
    static constexpr uint64_t MOST_STACK = uint64_t{1} << 22; /* half of the usual stack */

    /* A pointer to a new object, which is unset unless `zeroed`. */
    Word allocate(uint64_t size, Kind kind, bool zeroed);
    /* Makes an object unset, with this size. A variable that is out of scope has none. */
    void renew(uint32_t object, uint64_t size);
    /* False unless it points to the start of an object of that kind. */
    bool release(const Word &pointer, Kind kind);
    uint32_t next_object() const { return next; }
    /* Variables that are out of scope count too. */
    uint64_t stack_bytes() const;
    void release_stack_from(uint32_t first);
    void make_constant(uint32_t object);
    void restore(uint32_t object, const Memory &from);

    /* The calls after these two need them to be true. */
    bool can_read(const Word &pointer, uint64_t size) const;
    bool can_write(const Word &pointer, uint64_t size) const;

    /* Unset bytes and bytes of pointers read as any number, and a new one each time. */
    Word read(const Word &pointer, unsigned width) const;
    /* It points NOWHERE unless the bytes are a whole pointer, or zeros. */
    Word read_pointer(const Word &pointer) const;
    void write(const Word &pointer, unsigned width, const Word &value);
    void write_pointer(const Word &pointer, const Word &value);
    void copy(const Word &to, const Word &from, uint64_t size);
    void unset(Place place);

    /* Can they be one memory? Not if their objects or pointers differ. */
    bool can_merge(const Memory &other) const;
    /* Becomes `test ? other : itself`. */
    void merge(Bit test, const Memory &other);
    /* Where `other` fails to hold what this one has set. False if it lacks a whole object. */
    bool compare(const Memory &other, std::vector<Difference> &differences) const;

    /* Whether any memory was read there, since forget_reads. */
    static bool was_read(Place place);
    static void forget_reads();

  private:
    using Byte = std::array<Bit, 8>;
    static constexpr uint64_t PAGE = 64;
    using Page = std::array<Byte, PAGE>;
    struct Object {
        uint64_t size, room; /* now, and at most */
        Kind kind;
        std::vector<std::shared_ptr<Page>> pages;
    };
    using Objects = std::vector<std::pair<uint32_t, std::shared_ptr<Object>>>;

    static std::shared_ptr<Object> blank(uint64_t size, Kind kind, bool zeroed);
    const Object *find(uint32_t object) const;
    std::shared_ptr<Object> &slot(uint32_t object);
    const Byte &byte_at(Place place) const;
    Byte &own_byte_at(Place place);
    template <class Visit> bool each_difference(const Memory &other, Visit visit) const;

    std::shared_ptr<Objects> objects = std::make_shared<Objects>(); /* in order */
    uint32_t next = 1; /* no number is used twice, so a stale pointer finds nothing */
};

} // namespace proof

#endif
