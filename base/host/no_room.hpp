#pragma once

#include <cerrno>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace understudy {

/// The system's words for a full disk, a spent quota or a file past its limit, if a message has them.
inline std::optional<std::string> no_room_in(std::string_view message) {
  for (const int cause : {ENOSPC, EDQUOT, EFBIG}) {
    std::string words = std::generic_category().message(cause);
    if (message.find(words) != std::string_view::npos) return words;
  }
  return std::nullopt;
}

}  // namespace understudy
