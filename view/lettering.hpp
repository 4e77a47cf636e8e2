#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace understudy {

/// A line of text as the share of each pixel that it covers.
struct TextMask {
  int width = 0;
  int height = 0;
  int baseline = 0;                    ///< In rows from the top.
  std::vector<std::uint8_t> coverage;  ///< Row after row.
};

/// Sets lines in the embedded fonts and remembers them. Each thread needs its own.
class Lettering {
 public:
  /// The height of a capital, as a share of the em.
  static constexpr float capital_height = 0.729F;

  Lettering();
  ~Lettering();

  /// `size` is the em in pixels. The mask is valid until the next call.
  const TextMask& mask(std::string_view line, int size, bool bold);

 private:
  class Font;

  std::unique_ptr<Font> regular_;
  std::unique_ptr<Font> bold_;
  std::map<std::tuple<int, bool, std::string>, TextMask> masks_;
  std::size_t bytes_held_ = 0;
};

}  // namespace understudy
