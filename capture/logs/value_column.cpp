#include "capture/logs/value_column.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace understudy {

std::string Place::text() const { return line == 0 ? std::string(file) : fmt::format("{}:{}", file, line); }

bool ValueColumn::names_category(std::string_view word) const {
  return (is_declared(Attribute::Type::category) && heading_.verbatim) || !means_unknown(word);
}

bool ValueColumn::is_category() const {
  return !may_be_number_ || (!has_numbers() && !is_declared(Attribute::Type::number));
}

std::uint32_t ValueColumn::add_word(std::string_view text, NumberReader& numbers, const Place& place) {
  const std::string name = in_quotes(heading_.name);
  check_log_name(text, fmt::format("the value of {}", name));
  if (!names_category(text)) return words_.add(text);
  if (is_control()) throw Error("the control {} is {} here; it must be a number, true or false", name, in_quotes(text));

  const auto mixed = [&](std::string_view earlier) {
    return Error("{} is {} here but {}; mend the cell, or give --category {} if its values are names", name,
                 in_quotes(text), earlier, name);
  };
  if (may_be_number_ && !means_unknown_number(text)) {
    if (is_declared(Attribute::Type::number))
      throw Error("{} is {} here but was declared a number; mend the cell, or give --category {}", name,
                  in_quotes(text), name);
    if (has_numbers()) throw mixed("a number in earlier rows");
    may_be_number_ = false;
    first_text_ = fmt::format("{} at {}", in_quotes(text), place.text());
  } else if (!first_text_.empty() && numbers.read(text, place.line)) {
    throw mixed(first_text_);
  }
  if (++categories_ > limits::categories) {
    throw FreeText(Error("{} has more than {} different values that are not numbers; give --time {} if they are "
                         "timestamps, or --ignore "
                         "{}",
                         name, limits::categories, name, name),
                   heading_.name);
  }
  return words_.add(text);
}

Attribute ValueColumn::attribute() const {
  if (!is_category()) return {heading_.name};
  Attribute attribute{heading_.name, Attribute::Type::category, words_.names()};
  std::erase_if(attribute.categories, [&](const std::string& word) { return !names_category(word); });
  std::ranges::sort(attribute.categories);
  return attribute;
}

std::vector<double> ValueColumn::word_values() const {
  const std::vector<std::string> categories = attribute().categories;
  std::vector<double> values;
  for (const std::string& word : words_.names()) {
    const auto found = std::ranges::lower_bound(categories, word);
    values.push_back(found != categories.end() && *found == word ? static_cast<double>(found - categories.begin())
                                                                 : unknown);
  }
  return values;
}

std::vector<std::string> ValueColumn::unknown_words() const {
  std::vector<std::string> words;
  for (const std::string& word : words_.names()) {
    if (is_category() && !names_category(word)) words.push_back(in_quotes(word));
  }
  return words;
}

}  // namespace understudy
