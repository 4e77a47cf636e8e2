#include "base/utf8.hpp"

#include <bit>

namespace understudy {

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return {lead, text.substr(0, 1)};
  if (size == 1 || size > 4 || size > text.size()) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char c : text.substr(1, size - 1)) {
    if ((c & 0xC0) != 0x80) return {};
    code = code << 6 | (c & 0x3F);
  }
  constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  if (code < least[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
  return {code, text.substr(0, size)};
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = first_character(text).bytes.size();
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::string_view cut_to(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xC0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

}  // namespace understudy
