#pragma once

#include <string>

#include "believability/tells/contrast.hpp"

// Tells in plain words, made of the schema's names alone. The names are isolated().
namespace understudy {

/// "humans" if all are; else the name of its one player, or "stand-ins", "clones", "bots" or "non-humans".
std::string side_name(const Corpus& corpus, CorpusSide side);

/// "71%", "4.2%", "0.03%". Only none is "0%", and only all is "100%".
std::string share_text(double share);

/// Of a reaction: "opponent_move turns to jab", "health falls".
std::string change_phrase(const Timeline& timeline, const HabitQuestion& question);

/// "Holds block for exactly 6 frames 100% of the time; humans 4%".
std::string sentence_of(const Timeline& timeline, const Contrast& contrast, const std::string& reference);

}  // namespace understudy
