#include "base/text.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace understudy {

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", digits, noun) : fmt::format("{} {}", digits, plural);
}

std::string listed(std::span<const std::string> items, std::string_view conjunction, std::size_t most) {
  const std::size_t shown = std::min(items.size(), most);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += fmt::format(" {} {} more", conjunction, items.size() - shown);
  return text;
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::clamp(seconds, 0.0, 1e15));
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

}  // namespace understudy
