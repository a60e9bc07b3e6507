#include "word.h"

#include <algorithm>
#include <deque>

namespace proof {
namespace {

constexpr size_t MOST_WORDS = size_t{1} << 22;
std::deque<Bits> words;

uint64_t cut(uint64_t number, unsigned width) { return number << (64 - width) >> (64 - width); }

int64_t with_sign(uint64_t number, unsigned width) {
    return static_cast<int64_t>(number << (64 - width)) >> (64 - width);
}

Word add(unsigned width, const Word &a, const Word &b, Bit subtract) {
    Bit carry = subtract;
    return word_of(width, [&](unsigned i) {
        const Bit unequal = differ(a[i], b[i] ^ subtract), sum = differ(unequal, carry);
        carry = choose(unequal, carry, a[i]);
        return sum;
    });
}

Word minus_if(Bit test, unsigned width, const Word &a) {
    return test == NO ? a : choose(test, add(width, {}, a, YES), a);
}

/* The fewest bits that are sure to hold it, as a signed number. */
unsigned signed_width(unsigned width, const Word &a) {
    while (width > 1 && a[width - 1] == a[width - 2]) width--;
    return width;
}

bool product_fits(unsigned width, const Word &a, const Word &b) {
    return signed_width(width, a) + signed_width(width, b) <= width;
}

Word multiply(unsigned width, const Word &a, const Word &b) {
    if (a.is_known() && !b.is_known()) return multiply(width, b, a);
    if (b.is_known() && cut(0 - b.number, width) < b.number) /* -1 has too many ones */
        return minus_if(YES, width, multiply(width, a, {cut(0 - b.number, width)}));
    Word sum;
    for (unsigned k = 0; k < width; k++) {
        if (b[k] == NO) continue;
        const Word term =
            word_of(width, [&](unsigned i) { return i < k ? NO : both(a[i - k], b[k]); });
        sum = add(width, sum, term, NO);
    }
    if (sum.is_known() || !product_fits(width, a, b)) return sum;
    /* A solver is slow to find out that a product is 0 only if a factor is. */
    return word_from({sum.bits->at, true, either(equal(a, {}), equal(b, {}))});
}

Word shift(unsigned width, Word a, const Word &by, bool left, Bit fill) {
    for (unsigned k = 0, step = 1; step < width; k++, step *= 2) {
        if (by[k] == NO) continue;
        a = word_of(width, [&](unsigned i) {
            const unsigned from = left ? i - step : i + step;
            return choose(by[k], from < width ? a[from] : fill, a[i]);
        });
    }
    return a;
}

/* Long division, of the numbers without their signs. */
Word divide(unsigned width, const Word &a, const Word &b, bool is_signed, bool want_rest) {
    const Bit a_sign = is_signed ? a[width - 1] : NO, b_sign = is_signed ? b[width - 1] : NO;
    const Word top = minus_if(a_sign, width, a), bottom = minus_if(b_sign, width, b);
    Bits quotient;
    Word rest;
    for (unsigned k = width; k-- > 0;) {
        rest = word_of(width, [&](unsigned i) { return i ? rest[i - 1] : top[k]; });
        quotient.at[k] = negated(less(width, rest, bottom, false));
        rest = choose(quotient.at[k], add(width, rest, bottom, YES), rest);
    }
    return want_rest ? minus_if(a_sign, width, rest)
                     : minus_if(differ(a_sign, b_sign), width, word_from(quotient));
}

uint64_t compute_known(Sign sign, unsigned width, uint64_t a, uint64_t b, bool is_signed) {
    const int64_t x = with_sign(a, width), y = with_sign(b, width);
    switch (sign) {
    case Sign::Add: return a + b;
    case Sign::Subtract: return a - b;
    case Sign::Multiply: return a * b;
    case Sign::And: return a & b;
    case Sign::Or: return a | b;
    case Sign::Xor: return a ^ b;
    case Sign::ShiftLeft: return a << b;
    case Sign::ShiftRight: return is_signed ? static_cast<uint64_t>(x >> b) : a >> b;
    case Sign::Divide: return is_signed ? static_cast<uint64_t>(x / y) : a / b;
    case Sign::Remainder: return is_signed ? static_cast<uint64_t>(x % y) : a % b;
    }
    return 0;
}

} // namespace

Word word_from(const Bits &bits) {
    uint64_t number = 0;
    for (unsigned i = 0; i < 64; i++) {
        if (bits.at[i] > YES) {
            if (words.size() == MOST_WORDS) throw Stop{"its circuit outgrows the memory"};
            return {0, &words.emplace_back(bits)};
        }
        number |= uint64_t{bits.at[i]} << i;
    }
    return {number};
}

void forget_words() { words.clear(); }

uint64_t value_of(const Word &word, const Search &search) {
    uint64_t value = 0;
    for (unsigned i = 0; i < 64; i++) value |= uint64_t{search.value(word[i])} << i;
    return value;
}

Word choose(Bit test, const Word &high, const Word &low) {
    if (test <= YES || (high.bits == low.bits && high.number == low.number))
        return test == NO ? low : high;
    return word_of(
        64, [&](unsigned i) { return high[i] == low[i] ? low[i] : choose(test, high[i], low[i]); });
}

Word resized(const Word &a, unsigned from, unsigned to, bool is_signed) {
    if (to >= from && !is_signed) return a;
    if (a.is_known()) return {cut(static_cast<uint64_t>(with_sign(a.number, from)), to)};
    return word_of(to, [&](unsigned i) { return a[std::min(i, from - 1)]; });
}

Bit equal(const Word &a, const Word &b) {
    if (b.is_known() && a.is_known()) return a.number == b.number;
    if (b.is_known() && b.number == 0 && a.bits->has_zero_test) return a.bits->is_zero;
    Bit same = YES;
    for (unsigned i = 0; i < 64 && same != NO; i++)
        if (a[i] != b[i]) same = choose(differ(a[i], b[i]), NO, same);
    return same;
}

Bit less(unsigned width, const Word &a, const Word &b, bool is_signed) {
    if (a.is_known() && b.is_known())
        return is_signed ? with_sign(a.number, width) < with_sign(b.number, width)
                         : a.number < b.number;
    Bit is_less = NO;
    for (unsigned i = 0; i < width; i++)
        is_less = choose(differ(a[i], b[i]), is_signed && i == width - 1 ? a[i] : b[i], is_less);
    return is_less;
}

Bit is_undefined(Sign sign, unsigned width, const Word &a, const Word &b, bool is_signed) {
    if (sign == Sign::ShiftLeft || sign == Sign::ShiftRight)
        return negated(less(64, b, {width}, false));
    if (sign != Sign::Divide && sign != Sign::Remainder) return NO;
    const Bit by_minus_one = is_signed ? equal(b, {cut(UINT64_MAX, width)}) : NO;
    return either(equal(b, {}), both(by_minus_one, equal(a, {uint64_t{1} << (width - 1)})));
}

Word compute(Sign sign, unsigned width, const Word &a, const Word &b, bool is_signed) {
    if (a.is_known() && b.is_known()) {
        if (sign >= Sign::ShiftLeft && is_undefined(sign, width, a, b, is_signed) == YES) return {};
        return {cut(compute_known(sign, width, a.number, b.number, is_signed), width)};
    }
    switch (sign) {
    case Sign::Add: return add(width, a, b, NO);
    case Sign::Subtract: return add(width, a, b, YES);
    case Sign::Multiply: return multiply(width, a, b);
    case Sign::And: return word_of(width, [&](unsigned i) { return both(a[i], b[i]); });
    case Sign::Or: return word_of(width, [&](unsigned i) { return either(a[i], b[i]); });
    case Sign::Xor: return word_of(width, [&](unsigned i) { return differ(a[i], b[i]); });
    case Sign::ShiftLeft: return shift(width, a, b, true, NO);
    case Sign::ShiftRight: return shift(width, a, b, false, is_signed ? a[width - 1] : NO);
    case Sign::Divide: return divide(width, a, b, is_signed, false);
    case Sign::Remainder: return divide(width, a, b, is_signed, true);
    }
    return {};
}

Bit overflows(Sign sign, unsigned width, const Word &a, const Word &b) {
    if (sign != Sign::Multiply) {
        const Bit a_sign = a[width - 1], b_sign = b[width - 1] ^ (sign == Sign::Subtract);
        return choose(differ(a_sign, b_sign), NO,
                      differ(compute(sign, width, a, b)[width - 1], a_sign));
    }
    if (a.is_known() && b.is_known()) {
        int64_t product = 0;
        return __builtin_mul_overflow(with_sign(a.number, width), with_sign(b.number, width),
                                      &product) ||
               with_sign(static_cast<uint64_t>(product), width) != product;
    }
    if (product_fits(width, a, b)) return NO;
    if (width > 32) return new_unset();
    const Word whole = multiply(64, resized(a, width, 64, true), resized(b, width, 64, true));
    return negated(equal(whole, resized(resized(whole, 64, width, false), width, 64, true)));
}

Word zeros_at_end(unsigned width, const Word &a, bool low_end) {
    Word count{width};
    for (unsigned k = width; k-- > 0;)
        count = choose(a[low_end ? k : width - 1 - k], Word{k}, count);
    return count;
}

Word ones_in(unsigned width, const Word &a) {
    Word count;
    for (unsigned k = 0; k < width; k++) count = compute(Sign::Add, width, count, flag(a[k]));
    return count;
}

} // namespace proof
