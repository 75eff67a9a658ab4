#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace cistron {

/// Random bits as a number from 0 up to, but not including, 1.
inline double to_fraction(std::uint64_t bits) {
  return std::ldexp(static_cast<double>(bits >> 11), -53);
}

/// SplitMix64. Unlike the standard distributions, it draws the same with every library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// From 0 to bound - 1.
  std::uint32_t below(std::uint32_t bound) { return ((next() >> 32) * bound) >> 32; }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace cistron
