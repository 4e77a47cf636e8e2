#pragma once

#include <string_view>

namespace understudy {

struct Character {
  char32_t code = 0;
  std::string_view bytes;
};

/// The character that `text`, which is not empty, starts with. It has no bytes if that is not UTF-8.
Character first_character(std::string_view text);

bool is_utf8(std::string_view text);

}  // namespace understudy
