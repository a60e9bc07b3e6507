#include "memory.h"

#include <algorithm>

namespace proof {
namespace {

/* A byte is eight bits, or else starts with one of these. The nth byte of a pointer is
   {POINTER, n, object, the offset's two halves}. */
constexpr Bit UNSET = UINT32_MAX, POINTER = UINT32_MAX - 1;
constexpr unsigned POINTER_BYTES = 8;

std::vector<std::vector<bool>> reads;

void note_read(const Word &pointer, uint64_t size) {
    if (reads.size() <= pointer.object) reads.resize(pointer.object + 1);
    std::vector<bool> &marks = reads[pointer.object];
    if (marks.size() < pointer.number + size) marks.resize(pointer.number + size);
    for (uint64_t i = 0; i < size; i++) marks[pointer.number + i] = true;
}

std::array<Bit, 8> pointer_byte(const Word &value, unsigned n) {
    if (value.object == NOWHERE) return {UNSET};
    if (value.object == 0 && value.number == 0) return {};
    return {POINTER, n, value.object, static_cast<Bit>(value.number),
            static_cast<Bit>(value.number >> 32)};
}

Bit bit_of(const std::array<Bit, 8> &byte, unsigned i) {
    return byte[0] >= POINTER ? new_unset() : byte[i];
}

template <class Shared> Shared &own(std::shared_ptr<Shared> &shared) {
    if (shared.use_count() > 1) shared = std::make_shared<Shared>(*shared);
    return *shared;
}

template <class List> auto position_in(List &list, uint32_t object) {
    return std::partition_point(list.begin(), list.end(),
                                [&](const auto &entry) { return entry.first < object; });
}

} // namespace

/* ---- Objects ---- */

std::shared_ptr<Memory::Object> Memory::blank(uint64_t size, Kind kind, bool zeroed) {
    static const auto zeros = std::make_shared<Page>();
    static const auto unset = [] {
        auto page = std::make_shared<Page>();
        page->fill({UNSET});
        return page;
    }();
    if (size > MOST_BYTES) throw Stop{"it has an object of over 64 MB"};
    auto object = std::make_shared<Object>(Object{size, size, kind, {}});
    object->pages.assign((size + PAGE - 1) / PAGE, zeroed ? zeros : unset);
    return object;
}

const Memory::Object *Memory::find(uint32_t object) const {
    const auto at = position_in(*objects, object);
    return at != objects->end() && at->first == object ? at->second.get() : nullptr;
}

std::shared_ptr<Memory::Object> &Memory::slot(uint32_t object) {
    if (!find(object)) throw Stop{"it uses an object that is gone"};
    return position_in(own(objects), object)->second;
}

Word Memory::allocate(uint64_t size, Kind kind, bool zeroed) {
    if (next == FIRST_FUNCTION) throw Stop{"it makes too many objects"};
    own(objects).emplace_back(next, blank(size, kind, zeroed));
    return {0, nullptr, next++};
}

void Memory::renew(uint32_t object, uint64_t size) {
    std::shared_ptr<Object> &variable = slot(object);
    const uint64_t room = variable->room;
    variable = blank(size, Kind::Stack, false);
    variable->room = room;
}

uint64_t Memory::stack_bytes() const {
    uint64_t bytes = 0;
    for (const auto &entry : *objects)
        if (entry.second->kind == Kind::Stack) bytes += entry.second->room;
    return bytes;
}

bool Memory::release(const Word &pointer, Kind kind) {
    const Object *object = find(pointer.object);
    if (!object || object->kind != kind || pointer.number != 0) return false;
    Objects &list = own(objects);
    list.erase(position_in(list, pointer.object));
    return true;
}

void Memory::release_stack_from(uint32_t first) {
    if (objects->empty() || objects->back().first < first) return;
    Objects &list = own(objects);
    const auto is_stack = [](const auto &entry) { return entry.second->kind == Kind::Stack; };
    list.erase(std::remove_if(position_in(list, first), list.end(), is_stack), list.end());
}

void Memory::make_constant(uint32_t object) { own(slot(object)).kind = Kind::Constant; }

void Memory::restore(uint32_t object, const Memory &from) {
    slot(object) = position_in(*from.objects, object)->second;
}

/* ---- Bytes ---- */

bool Memory::can_read(const Word &pointer, uint64_t size) const {
    const Object *object = find(pointer.object);
    return object && pointer.number <= object->size && size <= object->size - pointer.number;
}

bool Memory::can_write(const Word &pointer, uint64_t size) const {
    return can_read(pointer, size) && find(pointer.object)->kind != Kind::Constant;
}

const Memory::Byte &Memory::byte_at(Place place) const {
    return (*find(place.object)->pages[place.offset / PAGE])[place.offset % PAGE];
}

Memory::Byte &Memory::own_byte_at(Place place) {
    return own(own(slot(place.object)).pages[place.offset / PAGE])[place.offset % PAGE];
}

Word Memory::read(const Word &pointer, unsigned width) const {
    note_read(pointer, (width + 7) / 8);
    const Byte *byte = nullptr;
    return word_of(width, [&](unsigned i) {
        if (i % 8 == 0) byte = &byte_at({pointer.object, pointer.number + i / 8});
        return bit_of(*byte, i % 8);
    });
}

Word Memory::read_pointer(const Word &pointer) const {
    note_read(pointer, POINTER_BYTES);
    const Byte &first = byte_at({pointer.object, pointer.number});
    const Word value =
        first[0] == POINTER ? Word{first[3] | uint64_t{first[4]} << 32, nullptr, first[2]} : Word{};
    for (unsigned n = 0; n < POINTER_BYTES; n++)
        if (byte_at({pointer.object, pointer.number + n}) != pointer_byte(value, n))
            return {0, nullptr, NOWHERE};
    return value;
}

void Memory::write(const Word &pointer, unsigned width, const Word &value) {
    for (unsigned n = 0; 8 * n < width; n++) {
        Byte &byte = own_byte_at({pointer.object, pointer.number + n});
        for (unsigned i = 0; i < 8; i++) byte[i] = value[8 * n + i];
    }
}

void Memory::write_pointer(const Word &pointer, const Word &value) {
    for (unsigned n = 0; n < POINTER_BYTES; n++)
        own_byte_at({pointer.object, pointer.number + n}) = pointer_byte(value, n);
}

void Memory::copy(const Word &to, const Word &from, uint64_t size) {
    note_read(from, size);
    const Memory before = *this;
    for (uint64_t n = 0; n < size; n++)
        own_byte_at({to.object, to.number + n}) = before.byte_at({from.object, from.number + n});
}

void Memory::unset(Place place) {
    if (can_read({place.offset, nullptr, place.object}, 1)) own_byte_at(place) = {UNSET};
}

bool Memory::was_read(Place place) {
    return place.object < reads.size() && place.offset < reads[place.object].size() &&
           reads[place.object][place.offset];
}

void Memory::forget_reads() { reads.clear(); }

/* ---- Two memories ---- */

/* Calls visit(place, mine, theirs) for each byte of this memory that is not the other's. False if
   that returns false, or if the other lacks an object. */
template <class Visit> bool Memory::each_difference(const Memory &other, Visit visit) const {
    if (objects == other.objects) return true;
    for (const auto &[number, mine] : *objects) {
        const Object *theirs = other.find(number);
        if (theirs == mine.get()) continue;
        if (!theirs || theirs->size != mine->size || theirs->kind != mine->kind) return false;
        for (uint64_t page = 0; page < mine->pages.size(); page++) {
            const Page &a = *mine->pages[page], &b = *theirs->pages[page];
            for (uint64_t i = 0; &a != &b && i < PAGE && page * PAGE + i < mine->size; i++)
                if (a[i] != b[i] && !visit(Place{number, page * PAGE + i}, a[i], b[i]))
                    return false;
        }
    }
    return true;
}

bool Memory::can_merge(const Memory &other) const {
    return objects->size() == other.objects->size() &&
           each_difference(other, [](Place, const Byte &mine, const Byte &theirs) {
               return mine[0] != POINTER && theirs[0] != POINTER;
           });
}

void Memory::merge(Bit test, const Memory &other) {
    const Memory before = *this;
    before.each_difference(other, [&](Place place, const Byte &mine, const Byte &theirs) {
        Byte &byte = own_byte_at(place);
        for (unsigned i = 0; i < 8; i++) byte[i] = choose(test, bit_of(theirs, i), bit_of(mine, i));
        return true;
    });
    next = std::max(next, other.next);
}

bool Memory::compare(const Memory &other, std::vector<Difference> &differences) const {
    return each_difference(other, [&](Place place, const Byte &mine, const Byte &theirs) {
        if (mine[0] == UNSET) return true;
        Bit when = mine[0] >= POINTER || theirs[0] >= POINTER ? YES : NO;
        for (unsigned i = 0; i < 8 && when != YES; i++)
            when = either(when, differ(mine[i], theirs[i]));
        differences.push_back({place, when});
        return true;
    });
}

} // namespace proof
