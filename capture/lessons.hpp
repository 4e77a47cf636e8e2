#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "capture/acting_graph.hpp"
#include "capture/take.hpp"

/// Which matches a clone learned from, as its takes note them.
namespace understudy {

/// Stands for a match's name without showing it. Takes store these, so it never changes.
std::uint64_t match_mark(std::string_view match);

/// The marks of the matches that the graph learned from: sorted, each once.
std::vector<std::uint64_t> lessons_of(const ActingGraph& graph);

/// Adds to the note `lessons:CLONE_NAME`.
void note_lessons(Take& take, const Player& clone, std::span<const std::uint64_t> marks);

/// None if the take does not say.
std::vector<std::uint64_t> lessons_of(const Take& take, const Player& clone);

/// Whether a note of this name holds marks, which mean nothing to a reader.
bool is_lessons_note(std::string_view name);

}  // namespace understudy
