#include "capture/lessons.hpp"

#include <charconv>
#include <set>

#include <fmt/core.h>

#include "base/hash.hpp"

namespace understudy {
namespace {

constexpr std::string_view lessons_prefix = "lessons:";
constexpr std::size_t mark_digits = 16;

std::string lessons_note(const Player& clone) { return std::string(lessons_prefix) + clone.name; }

}  // namespace

std::uint64_t match_mark(std::string_view match) { return Hasher().add(match).value(); }

std::vector<std::uint64_t> lessons_of(const ActingGraph& graph) {
  std::set<std::uint64_t> marks;
  for (const Source& source : graph.sources()) marks.insert(match_mark(source.match));
  return {marks.begin(), marks.end()};
}

void note_lessons(Take& take, const Player& clone, std::span<const std::uint64_t> marks) {
  if (marks.empty()) return;
  std::string& note = take.notes[lessons_note(clone)];
  for (const std::uint64_t mark : marks) note += fmt::format("{:0{}x}", mark, mark_digits);
}

std::vector<std::uint64_t> lessons_of(const Take& take, const Player& clone) {
  std::vector<std::uint64_t> marks;
  const auto note = take.notes.find(lessons_note(clone));
  if (note == take.notes.end()) return marks;
  for (std::size_t at = 0; at + mark_digits <= note->second.size(); at += mark_digits) {
    const char* digits = note->second.data() + at;
    if (std::from_chars(digits, digits + mark_digits, marks.emplace_back(), 16).ptr != digits + mark_digits) return {};
  }
  return marks;
}

bool is_lessons_note(std::string_view name) { return name.starts_with(lessons_prefix); }

}  // namespace understudy
