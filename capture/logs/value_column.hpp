#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "capture/logs/control_values.hpp"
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

/// A column has too many different names for a category.
struct FreeText : Error {
  FreeText(Error error, std::string name) : Error(std::move(error)), column(std::move(name)) {}

  std::string column;
};

/// Reads the cells of one attribute or control in all logs of an import, and so learns what it is.
class ValueColumn {
 public:
  /// `index` is what its values give as their column.
  ValueColumn(std::uint32_t index, Heading heading) : index_(index), heading_(std::move(heading)) {}

  /// `text` is not empty. Throws Error if it does not go with the column's other cells.
  RowValue read(std::string_view text, NumberReader& numbers, const Place& place) {
    ++cells_;
    if (may_be_number_) {
      if (const auto number = numbers.read(text, place.line)) {
        if (is_control()) control_values_.add(*number, heading_.name);
        range_.first = std::min(range_.first, *number);
        range_.second = std::max(range_.second, *number);
        return {index_, false, *number};
      }
    }
    const auto known = words_.find(text);
    return {index_, true, static_cast<double>(known ? *known : add_word(text, numbers, place))};
  }

  /// A value that is said to be unknown, rather than left out.
  RowValue read_null() {
    ++cells_;
    has_nulls_ = true;
    return {index_, false, unknown};
  }

  const Heading& heading() const { return heading_; }
  bool is_control() const { return heading_.purpose == Purpose::control; }

  /// These hold once all cells were read.
  Attribute attribute() const;
  const ControlValues& control_values() const { return control_values_; }
  /// How many rows gave it a value, or said that it is unknown.
  std::uint64_t cells() const { return cells_; }
  bool has_numbers() const { return range_.first <= range_.second; }
  bool has_unknowns() const { return has_nulls_ || words_.size() > categories_; }
  bool is_empty() const { return !has_numbers() && words_.size() == 0; }
  /// Its lowest and highest number.
  std::pair<double, double> range() const { return range_; }
  /// For each word, the index of its category, or unknown.
  std::vector<double> word_values() const;
  /// The words that were taken to mean unknown, though they could be categories.
  std::vector<std::string> unknown_words() const;

 private:
  std::uint32_t add_word(std::string_view text, NumberReader& numbers, const Place& place);
  bool is_declared(Attribute::Type type) const { return heading_.type == type; }
  bool is_category() const;
  bool names_category(std::string_view word) const;

  std::uint32_t index_;
  Heading heading_;
  bool may_be_number_ = !is_declared(Attribute::Type::category);
  bool has_nulls_ = false;
  std::uint64_t cells_ = 0;
  std::pair<double, double> range_{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  std::string first_text_;  ///< The cell that showed it to be no number, and its place.
  Vocabulary words_;
  std::size_t categories_ = 0;
  ControlValues control_values_;
};

}  // namespace understudy
