#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "capture/schema.hpp"

namespace understudy {

/// What a column of a log is for. The standard columns come first, in the order of `standard_headings`.
enum class Purpose : std::uint8_t {
  player,
  kind,
  match,
  frame,
  action,
  reward,
  starts,
  seat,
  attribute,
  control,
  ignored
};

/// The seat tells apart two tracks of one player in one match. Its heading is one that no game uses for an attribute.
inline constexpr std::array<std::string_view, 8> standard_headings = {"player", "kind",   "match",  "frame",
                                                                      "action", "reward", "starts", "player:seat"};

inline bool is_standard(Purpose purpose) { return purpose < Purpose::attribute; }
inline std::string_view heading_of(Purpose purpose) { return standard_headings[static_cast<std::size_t>(purpose)]; }

/// What a heading, or a key of JSON Lines, says of its column.
struct Heading {
  Purpose purpose = Purpose::attribute;
  std::string name;
  std::optional<Attribute::Type> type;  ///< Of an attribute, if `number:` or `category:` declares it.
  bool verbatim = true;                 ///< Of a declared category: even NA is a name.
  std::string column;                   ///< What the log calls a control, where that is not its name.
  bool only_clears = false;             ///< Ignored, but for a null, which clears what is kept within it.
};

/// Reads headings in any letter case. Names come out in lower case unless they follow a prefix.
class HeadingReader {
 public:
  /// See ImportSettings::columns. Throws Error if a key is not a standard column, or two share a heading.
  explicit HeadingReader(const std::map<std::string, std::string>& renamed = {});

  Heading read(std::string_view text) const;
  /// The heading that a standard column is expected under.
  const std::string& expected(Purpose purpose) const { return expected_[static_cast<std::size_t>(purpose)]; }

 private:
  std::array<std::string, standard_headings.size()> expected_;
};

/// Whether this, as a file's first heading, is that of the row numbers that pandas and R write.
bool is_index_heading(std::string_view text);

/// The plainest heading that reads back as this attribute or control.
std::string heading_of(const Attribute& attribute);
std::string heading_of(const Control& control);

}  // namespace understudy
