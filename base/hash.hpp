#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace understudy {

/// The SplitMix64 finaliser: every bit of the result depends on every bit of `x`.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// A running hash that is the same on every platform. Takes store its values, so it never changes.
class Hasher {
 public:
  template <class T>
    requires std::integral<T> || std::is_enum_v<T>
  constexpr Hasher& add(T value) {
    state_ = scramble(state_ + 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(value));
    return *this;
  }

  constexpr Hasher& add(std::string_view text) {
    for (const char c : text) add(static_cast<unsigned char>(c));
    return add(text.size());
  }

  constexpr std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace understudy
