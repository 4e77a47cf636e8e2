#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "capture/logs/headings.hpp"
#include "capture/logs/names.hpp"
#include "capture/logs/numbers.hpp"
#include "capture/logs/packed_row.hpp"

namespace understudy {

/// A line of a log.
struct Place {
  std::string_view file;
  std::uint64_t line = 0;  ///< 0 for the file as a whole.

  /// "runs.csv:41"
  std::string text() const;
};

/// Reads the cells of one attribute or control in all logs of an import, and so learns what it is.
class ValueColumn {
 public:
  /// `index` is what its values give as their column.
  ValueColumn(std::uint32_t index, Heading heading) : index_(index), heading_(std::move(heading)) {}

  /// `text` is not empty. Throws Error if it does not go with the column's other cells.
  RowValue read(std::string_view text, NumberReader& numbers, const Place& place) {
    if (may_be_number_) {
      if (const auto number = numbers.read(text, place.line)) {
        if (is_control()) widen_range(*number, text);
        has_numbers_ = true;
        return {index_, false, *number};
      }
    }
    const auto known = words_.find(text);
    return {index_, true, static_cast<double>(known ? *known : add_word(text, numbers, place))};
  }

  const Heading& heading() const { return heading_; }
  bool is_control() const { return heading_.purpose == Purpose::control; }

  /// These hold once all cells were read.
  Attribute attribute() const;
  Control control() const { return {heading_.name, low_, high_}; }
  /// For each word, the index of its category, or unknown.
  std::vector<double> word_values() const;
  /// The words that were taken to mean unknown, though they could be categories.
  std::vector<std::string> unknown_words() const;

 private:
  std::uint32_t add_word(std::string_view text, NumberReader& numbers, const Place& place);
  void widen_range(double number, std::string_view text);
  bool is_declared(Attribute::Type type) const { return heading_.type == type; }
  bool is_category() const;
  bool names_category(std::string_view word) const;

  std::uint32_t index_;
  Heading heading_;
  bool may_be_number_ = !is_declared(Attribute::Type::category);
  bool has_numbers_ = false;
  std::string first_text_;  ///< The cell that showed it to be no number, and its place.
  Vocabulary words_;
  std::size_t categories_ = 0;
  std::int32_t low_ = 0;
  std::int32_t high_ = 1;
};

}  // namespace understudy
