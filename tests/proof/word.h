/* Integers of 1 to 64 bits, known or not, and their arithmetic. Bits past the width are NO. */
#ifndef LLK_PROOF_WORD_H
#define LLK_PROOF_WORD_H

#include "circuit.h"

#include <array>

namespace proof {

struct Bits {
    std::array<Bit, 64> at{};
    /* A short way to say whether it is 0, where there is one. */
    bool has_zero_test = false;
    Bit is_zero = NO;
};

/* An integer, or a pointer. A pointer is always known: an object, and `number` bytes into it. */
struct Word {
    uint64_t number = 0;
    const Bits *bits = nullptr; /* if it depends on the board */
    uint32_t object = 0;

    Bit operator[](unsigned i) const { return bits ? bits->at[i] : number >> i & 1; }
    bool is_known() const { return !bits; }
};

Word word_from(const Bits &bits);
/* Every word that is not known becomes invalid. */
void forget_words();

template <class BitAt> Word word_of(unsigned width, BitAt bit_at) {
    Bits bits;
    for (unsigned i = 0; i < width; i++) bits.at[i] = bit_at(i);
    return word_from(bits);
}

inline Word flag(Bit bit) {
    return bit <= YES ? Word{bit} : word_of(1, [&](unsigned) { return bit; });
}

/* In what the search has found. It must have watched the bits. */
uint64_t value_of(const Word &word, const Search &search);

Word choose(Bit test, const Word &high, const Word &low);
Word resized(const Word &a, unsigned from, unsigned to, bool is_signed);

Bit equal(const Word &a, const Word &b);
Bit less(unsigned width, const Word &a, const Word &b, bool is_signed);

enum class Sign : uint8_t {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    /* These give some number, where C gives them no meaning. See is_undefined. */
    ShiftLeft,
    ShiftRight,
    Divide,
    Remainder
};

Word compute(Sign sign, unsigned width, const Word &a, const Word &b, bool is_signed = false);
/* A shift too far, a division by zero, or the least number divided by -1. */
Bit is_undefined(Sign sign, unsigned width, const Word &a, const Word &b, bool is_signed);
/* For Add, Subtract and Multiply of signed numbers. It may say so where there is none. */
Bit overflows(Sign sign, unsigned width, const Word &a, const Word &b);

Word zeros_at_end(unsigned width, const Word &a, bool low_end);
Word ones_in(unsigned width, const Word &a);

} // namespace proof

#endif
