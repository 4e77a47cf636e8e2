#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>

#include "app/console.hpp"
#include "base/files.hpp"
#include "capture/acting_graph.hpp"

/// What `learn` and `score` have in common.
namespace understudy {

class ImitationScore;

using PlayerFilter = std::function<bool(const Player&)>;

/// The named players or, with no names, every human.
PlayerFilter named_or_human(std::span<const std::string> names);

/// Visits each track, with frames, of a wanted player. Returns all who play in the takes.
std::set<Player> for_each_track(std::span<const fs::path> takes, const PlayerFilter& wanted, Console& console,
                                const std::function<void(Source&&, const fs::path&)>& visit);

/// Throws Error, listing who is there, unless named_or_human(names) finds all that it should among `players`.
void require_players(std::span<const std::string> names, const std::set<Player>& players);

/// Prints the score for people, and adds it to `result`.
void present(const ImitationScore& score, const Schema& schema, Console& console, Json& result);

}  // namespace understudy
