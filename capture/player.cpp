#include "capture/player.hpp"

#include <array>

#include "base/text.hpp"

namespace understudy {
namespace {

constexpr std::array<std::string_view, 4> kind_names{"human", "scripted", "clone", "bot"};

}  // namespace

std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> parse_kind(std::string_view name) {
  const std::string lower = lower_case(name);
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    if (kind_names[i] == lower) return static_cast<Kind>(i);
  }
  return std::nullopt;
}

}  // namespace understudy
