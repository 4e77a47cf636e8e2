#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace understudy {

enum class Kind : std::uint8_t {
  human,
  scripted,  ///< A stand-in for a person.
  clone,
  bot,  ///< Any other AI.
};

std::string_view name_of(Kind kind);
/// Accepts any letter case.
std::optional<Kind> parse_kind(std::string_view name);

struct Player {
  std::string name;
  Kind kind = Kind::human;

  auto operator<=>(const Player&) const = default;
};

}  // namespace understudy
