#pragma once

#include <cstdint>
#include <string_view>

namespace understudy {

/// What a tell is about, the simplest first.
enum class TellTopic : std::uint8_t {
  use,         ///< How often an action is chosen.
  hold,        ///< How long it is held.
  regularity,  ///< Whether it is held as long as the time before.
  situation,   ///< What is chosen while an attribute is in a range.
  sequence,    ///< What follows an action.
  reaction,    ///< What starts soon after an attribute changes.
  place,       ///< How much of the time an attribute is in a range.
};

inline constexpr std::size_t tell_topics = 7;

inline std::string_view name_of(TellTopic topic) {
  constexpr std::string_view names[tell_topics]{"use",      "hold",     "regularity", "situation",
                                                "sequence", "reaction", "place"};
  return names[static_cast<std::size_t>(topic)];
}

}  // namespace understudy
