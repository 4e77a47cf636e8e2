#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim_wolf/evolution/evolution.hpp"
#include "sim_wolf/guards/portrait.hpp"

namespace understudy::wolf {

/// The paper's two flaws, as far as an evolution shows them.
struct Flaws {
  std::size_t mean_unplayed = 0;  ///< Winners whose mean is a behaviour that they did not play in their winning fights.
  std::size_t mean_absent = 0;    ///< Of those, the ones that do not have it in any gene.
  std::size_t chosen_unplayed = 0;  ///< Like the first, for the behaviour that went into the table.
  double genes_played = 0;          ///< These two are means over the winners.
  double lucky_damage = 0;
};

Flaws flaws_of(std::span<const EvolvedRow> rows);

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
