#pragma once

#include <string_view>

#include "sim_wolf/rules/level.hpp"

namespace understudy::wolf {

/// Reads the format of docs/wolf.md. Throws Error, naming `file_name` and the line, unless the level can be cleared.
Level read_level(std::string_view text, std::string_view file_name);

/// Ten rooms and 17 guards.
std::string_view castle_text();
/// An empty room of 10 by 10 tiles, with the player and one guard in opposite corners.
std::string_view arena_text();

const Level& castle_level();
const Level& arena_level();

}  // namespace understudy::wolf
