#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim_wolf/evolution/evolution.hpp"

/// What is measured of an evolution. account.hpp puts it into words.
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

/// The inputs at which the player starts with one weapon, or with any gun.
struct WeaponGroup {
  std::string key;
  std::string title;
  std::size_t inputs = 0;
  FreshDamage damage;
};

inline constexpr std::string_view guns_key = "guns";

/// Those that have an input: the knife first, and all guns last.
std::vector<WeaponGroup> weapon_groups(std::span<const EvolvedRow> rows);

/// Whether the damage's whole interval is well away from the target.
bool is_off(const Estimate& damage, double target);
bool misses_target(const Evolution& evolution);

/// Damage a run between the gentlest table and the hardest. Under this, neighbouring difficulties are a hit or so
/// apart.
inline constexpr double least_useful_range = 20;
/// Whether its tables are too alike to make different difficulties.
bool is_narrow(const Ladder& ladder);

/// JSON objects, each on one line: how guards were made, and that with all their figures.
std::string made_text(const EvolutionSettings& settings, const std::string& opponent);
std::string figures_text(const Evolution& evolution, const std::string& opponent);

}  // namespace understudy::wolf
