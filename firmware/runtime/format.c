// C11, 7.21.6.1.
#include "format.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  bool left, zeros, alternate;
  const char *sign;  // For a number that is not negative.
  int width, precision;
  char conversion;
} spec_t;

static void put(kt_sink_t *sink, char character) {
  sink->put(sink, character);
  sink->count++;
}

static void repeat(kt_sink_t *sink, char character, int count) {
  while (count-- > 0) put(sink, character);
}

// Puts what comes before a body of `length` characters, and returns the spaces that follow it.
static int open_field(kt_sink_t *sink, const spec_t *spec, const char *prefix, int length) {
  const int padding = spec->width - length - (int)strlen(prefix);
  if (!spec->left && !spec->zeros) repeat(sink, ' ', padding);
  while (*prefix) put(sink, *prefix++);
  if (!spec->left && spec->zeros) repeat(sink, '0', padding);
  return spec->left ? padding : 0;
}

static void put_text(kt_sink_t *sink, spec_t *spec, const char *prefix, const char *text,
                     int length) {
  spec->zeros = false;
  const int after = open_field(sink, spec, prefix, length);
  while (length--) put(sink, *text++);
  repeat(sink, ' ', after);
}

static void put_integer(kt_sink_t *sink, spec_t *spec, const char *prefix, uint64_t value,
                        unsigned base) {
  const char *digits = spec->conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  char reversed[22];
  int count = 0;
  for (; value >> 32; value /= base) reversed[count++] = digits[value % base];
  for (uint32_t rest = value; rest; rest /= base) reversed[count++] = digits[rest % base];

  int length = spec->precision < 0 ? 1 : spec->precision;
  if (length <= count) length = count + (base == 8 && spec->alternate);
  spec->zeros &= spec->precision < 0;
  const int after = open_field(sink, spec, prefix, length);
  repeat(sink, '0', length - count);
  while (count) put(sink, reversed[--count]);
  repeat(sink, ' ', after);
}

// A double's exact decimal expansion, in base 10^9, with the point below kPoint.
enum { kBillion = 1000000000, kPoint = 121, kLimbs = kPoint + 36 };

typedef struct {
  uint32_t limbs[kLimbs];  // Least first.
} decimal_t;

static uint32_t place_value(int power) {
  uint32_t value = 1;
  for (int i = (power + 9 * kPoint) % 9; i > 0; i--) value *= 10;
  return value;
}

// The digit that counts 10^power.
static unsigned digit(const decimal_t *number, int power) {
  if (power < -9 * kPoint) return 0;
  return number->limbs[(power + 9 * kPoint) / 9] / place_value(power) % 10;
}

// Expands significand * 2^exponent. 10^9 is a multiple of 2^9, so halving is exact.
static void expand(decimal_t *number, uint64_t significand, int exponent) {
  *number = (decimal_t){.limbs[kPoint] = significand % kBillion, significand / kBillion};
  for (int top = kPoint + 1; exponent > 0; exponent -= 2) {
    uint32_t carry = 0;
    for (int i = kPoint; i <= top; i++) {
      const uint32_t sum = (number->limbs[i] << (exponent > 1 ? 2 : 1)) + carry;
      number->limbs[i] = sum % kBillion;
      carry = sum / kBillion;
    }
    if (carry) number->limbs[++top] = carry;
    if (exponent == 1) return;
  }
  for (int bottom = kPoint - 1; exponent < 0; exponent += 9, bottom--) {
    const int shift = exponent < -9 ? 9 : -exponent;
    uint32_t carry = 0;
    for (int i = kPoint + 1; i >= bottom; i--) {
      const uint32_t limb = number->limbs[i];
      number->limbs[i] = (limb >> shift) + carry;
      carry = (limb & ((1u << shift) - 1)) * (kBillion >> shift);
    }
  }
}

// The power of the first digit that is not zero, or zero.
static int magnitude(const decimal_t *number) {
  for (int i = kLimbs - 1; i >= 0; i--) {
    if (!number->limbs[i]) continue;
    int power = 9 * (i - kPoint);
    for (uint32_t rest = number->limbs[i]; rest >= 10; rest /= 10) power++;
    return power;
  }
  return 0;
}

// Rounds to a multiple of 10^power, ties to even, and leaves the digits below as they are.
static void round_at(decimal_t *number, int power) {
  if (power <= -9 * kPoint) return;
  const int below = (power - 1 + 9 * kPoint) / 9;
  bool more = number->limbs[below] % place_value(power - 1) != 0;
  for (int i = 0; i < below; i++) more |= number->limbs[i] != 0;
  if (digit(number, power - 1) + (more || digit(number, power) % 2) <= 5) return;
  uint32_t *limb = &number->limbs[(power + 9 * kPoint) / 9];
  for (*limb += place_value(power); *limb >= kBillion; ++*++limb) *limb -= kBillion;
}

static void put_double(kt_sink_t *sink, spec_t *spec, uint64_t bits) {
  const char *sign = bits >> 63 ? "-" : spec->sign;
  const int biased = bits >> 52 & 0x7ff;
  const uint64_t fraction = bits & ((1ull << 52) - 1);
  const bool upper = spec->conversion < 'a';
  if (biased == 0x7ff) {
    put_text(sink, spec, sign, &"infINFnanNAN"[6 * (fraction != 0) + 3 * upper], 3);
    return;
  }

  decimal_t number;
  expand(&number, fraction | (uint64_t)(biased != 0) << 52, (biased ? biased : 1) - 1075);
  const char style = spec->conversion | ('a' - 'A');
  int decimals = spec->precision < 0 ? 6 : spec->precision;
  if (style == 'g' && decimals) decimals--;
  round_at(&number, (style == 'f' ? 0 : magnitude(&number)) - decimals);

  const int exponent = magnitude(&number);
  const bool scientific = style == 'e' || (style == 'g' && (exponent < -4 || exponent > decimals));
  const int point = scientific ? exponent : 0, first = exponent > point ? exponent : point;
  int last = (style == 'f' ? 0 : exponent) - decimals;
  while (style == 'g' && !spec->alternate && last < point && !digit(&number, last)) last++;

  const bool dotted = last < point || spec->alternate;
  const int size = exponent < 0 ? -exponent : exponent;
  const int tail = scientific ? 4 + (size >= 100) : 0;
  const int after = open_field(sink, spec, sign, first - last + 1 + dotted + tail);
  for (int power = first; power >= last; power--) {
    put(sink, '0' + digit(&number, power));
    if (power == point && dotted) put(sink, '.');
  }
  if (scientific) {
    put(sink, upper ? 'E' : 'e');
    put_integer(sink, &(spec_t){.precision = 2}, exponent < 0 ? "-" : "+", size, 10);
  }
  repeat(sink, ' ', after);
}

static int read_count(const char **format, va_list *values) {
  if (**format == '*') return ++*format, va_arg(*values, int);
  int count = 0;
  while (**format >= '0' && **format <= '9') count = 10 * count + *(*format)++ - '0';
  return count;
}

// Reads a conversion's flags, width, precision and length. Returns the bits in its integer.
static int read_spec(const char **format, va_list *values, spec_t *spec) {
  *spec = (spec_t){.sign = "", .precision = -1};
  for (;; ++*format) {
    if (**format == '-')
      spec->left = true;
    else if (**format == '0')
      spec->zeros = true;
    else if (**format == '#')
      spec->alternate = true;
    else if (**format == '+')
      spec->sign = "+";
    else if (**format == ' ')
      spec->sign = *spec->sign ? spec->sign : " ";
    else
      break;
  }
  spec->width = read_count(format, values);
  if (spec->width < 0) spec->left = true, spec->width = -spec->width;
  if (**format == '.') ++*format, spec->precision = read_count(format, values);

  int bits = 32;
  for (; **format && strchr("hljzt", **format); ++*format) {
    if (**format == 'h') bits /= 2;
    if (**format == 'j' || (**format == 'l' && (*format)[1] == 'l')) bits = 64;
  }
  spec->conversion = **format;
  return bits;
}

static void convert(kt_sink_t *sink, spec_t *spec, int bits, va_list *values) {
  const char conversion = spec->conversion;
  if (strchr("diuoxXp", conversion)) {
    const uint64_t raw = bits == 64 ? va_arg(*values, uint64_t) : va_arg(*values, uint32_t);
    const uint64_t mask = UINT64_MAX >> (64 - bits), value = raw & mask;
    const bool marked = conversion == 'p' || (spec->alternate && value);
    if (conversion == 'u' || conversion == 'o') {
      put_integer(sink, spec, "", value, conversion == 'u' ? 10 : 8);
    } else if (conversion != 'd' && conversion != 'i') {
      put_integer(sink, spec, !marked ? "" : conversion == 'X' ? "0X" : "0x", value, 16);
    } else if (value >> (bits - 1)) {
      put_integer(sink, spec, "-", -value & mask, 10);
    } else {
      put_integer(sink, spec, spec->sign, value, 10);
    }
  } else if (conversion == 's') {
    const char *text = va_arg(*values, const char *);
    if (!text) text = "(null)";
    put_text(sink, spec, "", text, strnlen(text, spec->precision));
  } else if (conversion == 'c') {
    put_text(sink, spec, "", &(char){va_arg(*values, int)}, 1);
  } else if (strchr("eEfFgG", conversion)) {
    const union {
      double value;
      uint64_t bits;
    } number = {va_arg(*values, double)};
    put_double(sink, spec, number.bits);
  } else {
    put(sink, conversion);
  }
}

int kt_format(kt_sink_t *sink, const char *format, va_list given) {
  va_list values;
  va_copy(values, given);
  for (; *format; format++) {
    if (*format != '%') {
      put(sink, *format);
      continue;
    }
    spec_t spec;
    format++;
    const int bits = read_spec(&format, &values, &spec);
    if (!*format) break;
    convert(sink, &spec, bits, &values);
  }
  va_end(values);
  return sink->count;
}
