#include "base/csv.hpp"

#include <algorithm>

namespace understudy {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

/// Looks past apostrophes, so that text which already has one in front gets another and reads back as it was.
bool needs_apostrophe(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.empty()) return false;
  return text.substr(0, 1).find_first_of("=+-@") == 0 || is_space(text.front()) || is_space(text.back());
}

}  // namespace

std::string csv_cell(std::string_view text) {
  const bool defused = needs_apostrophe(text);
  if (!defused && text.find_first_of(",;\t\"\r\n") == std::string_view::npos) return std::string(text);
  std::string cell = defused ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string_view without_outer_spaces(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view csv_text(std::string_view cell) {
  return cell.starts_with('\'') && needs_apostrophe(cell) ? cell.substr(1) : without_outer_spaces(cell);
}

}  // namespace understudy
