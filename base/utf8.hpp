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

/// The start of `text`, of at most so many bytes, cut between characters.
std::string_view cut_to(std::string_view text, std::size_t bytes);

}  // namespace understudy
