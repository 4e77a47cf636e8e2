#pragma once

#include <span>
#include <string_view>

#include "replay/editing/condition.hpp"

/// A designer names a few attributes, but a clone matches on all of them and on history. Recorded moments supply the
/// rest.
namespace understudy {

/// Whom the tracks of a made-up sequence are filed under: a bot named `sequence:NAME`.
Player sequence_player(std::string_view name);
bool is_made_up(const Player& player);

/// How unlike two situations are, in attributes that differ wholly.
class Unlikeness {
 public:
  explicit Unlikeness(const ActingGraph& graph);

  /// From 0 up to 1, which a number nears at many times its standard deviation.
  double of(std::size_t attribute, double a, double b) const;
  double of(Situation a, Situation b) const;

 private:
  std::vector<double> deviations_;  ///< 0 for a category.
};

struct Moments {
  CaseList cases;     ///< Recorded ones, in the order of play; never empty.
  bool exact = true;  ///< They meet the conditions. Otherwise they come nearest.
};

/// All recorded cases that start where the conditions hold or, if there is none, the `wanted` nearest. Throws Error if
/// no case has the history asked for, as that cannot be imposed.
Moments find_moments(const ActingGraph& graph, std::span<const Condition> conditions, std::size_t wanted);

}  // namespace understudy
