#include "sim_wolf/guards/portrait.hpp"

#include <array>

#include <fmt/core.h>

namespace understudy::wolf {
namespace {

constexpr std::array weapon_titles{"Knife", "Pistol", "Sub-machine gun", "Machine gun"};

std::vector<std::uint8_t> slice_at(const Policy& policy, Weapon weapon, int ammunition) {
  std::vector<std::uint8_t> cells;
  for (int own = 1; own <= full_guard_health; ++own) {
    for (int health = 0; health <= full_health; health += Policy::grain) {
      cells.push_back(policy.halves[Policy::place_of({own, health, weapon, ammunition})]);
    }
  }
  return cells;
}

}  // namespace

std::vector<TextColumn> columns_of(std::span<const GuardRow> rows) {
  std::vector<TextColumn> columns{
      {"Weapon"}, {"Own health", true}, {"Player's", true}, {"Rounds", true}, {"Behaviour"}};
  for (const GuardRow& row : rows) {
    columns[0].cells.emplace_back(weapon_titles.at(static_cast<std::size_t>(row.glimpse.weapon)));
    columns[1].cells.push_back(std::to_string(row.glimpse.own_health));
    columns[2].cells.push_back(std::to_string(row.glimpse.player_health));
    columns[3].cells.push_back(std::to_string(row.glimpse.ammunition));
    columns[4].cells.emplace_back(word_for(row.behaviour));
  }
  return columns;
}

PolicySlices slices_of(const Policy& policy) {
  PolicySlices result{
      .x = {"The player's health", 0, full_health, Policy::steps},
      .y = {"The guard's health", 1, full_guard_health, full_guard_health},
      .columns = {weapon_titles.begin(), weapon_titles.end()},
      .classes = {"retreat", "retreat/strafe", "strafe", "strafe/stand", "stand", "stand/advance", "advance"},
      .caption =
          "The network's choice, by the player's weapon and rounds. Between two behaviours, a guard takes the more "
          "offensive after standing or advancing, and otherwise the more defensive."};
  for (const int rounds : {10, 50, 90}) {
    result.rows.push_back(fmt::format("{} rounds", rounds));
    for (std::size_t weapon = 0; weapon < weapon_titles.size(); ++weapon) {
      result.slices.push_back(slice_at(policy, static_cast<Weapon>(weapon), rounds));
    }
  }
  return result;
}

double mean_behaviour(std::span<const GuardRow> rows) {
  double sum = 0;
  for (const GuardRow& row : rows) sum += static_cast<int>(row.behaviour);
  return sum / static_cast<double>(rows.size());
}

}  // namespace understudy::wolf
