#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim_wolf/evolution/evolution.hpp"
#include "sim_wolf/guards/portrait.hpp"

namespace understudy::wolf {

/// An evolution in plain words and numbers, for a report that knows nothing of the game.
struct EvolutionAccount {
  struct Measure {
    std::string label;
    Estimate estimate;
    bool evolved = false;  ///< Not a yardstick.
  };
  struct Curve {
    std::string title;
    std::vector<Estimate> epochs;
  };

  /// How a difficulty chose its table.
  struct Runs {
    std::vector<TextColumn> fresh;
    std::string ladder_note;
    std::vector<TextColumn> ladder;
    std::string duels_note;
  };

  std::string title;
  std::string method;
  std::string finding;
  std::optional<double> target;
  std::optional<std::string> warning;
  std::optional<Runs> runs;
  std::string measure_name;
  std::vector<Measure> measures;
  std::string measures_caption;
  std::string weapons_finding;
  std::vector<TextColumn> by_weapon;
  std::vector<Curve> curves;
  /// To set beside the curves, if they are in the same unit.
  std::optional<Estimate> fresh_start;
  std::optional<Estimate> fresh_end;
  std::string curves_caption;
  std::vector<std::string> flaws;
  std::string training;
  std::vector<TextColumn> table;
  std::string table_note;
  std::string caveat;  ///< Leads up to a command that checks it.

  std::string guards_file;  ///< All its text.
  std::string figures;      ///< A JSON object.
};

EvolutionAccount account_of(const Evolution& evolution, const std::string& opponent);

}  // namespace understudy::wolf
