#include "sim_wolf/guards/portrait.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/core.h>

namespace understudy::wolf {
namespace {

constexpr std::array weapon_titles{"Knife", "Pistol", "Sub-machine gun", "Machine gun"};
constexpr std::array sliced_rounds{10, 50, 90};

PolicySlices::Mark mark_of(const GuardRow& row) {
  const Glimpse& at = row.glimpse;
  const auto distance = [&](int rounds) { return std::abs(rounds - at.ammunition); };
  const auto line =
      static_cast<std::size_t>(std::ranges::min_element(sliced_rounds, {}, distance) - sliced_rounds.begin());
  return {.slice = line * weapon_titles.size() + static_cast<std::size_t>(at.weapon),
          .x = at.player_health,
          .y = at.own_health,
          .class_index = 2 * static_cast<std::size_t>(row.behaviour),
          .text = fmt::format("{}, at {} rounds", word_for(row.behaviour), at.ammunition)};
}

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

std::string_view title_of(Weapon weapon) { return weapon_titles.at(static_cast<std::size_t>(weapon)); }

std::vector<TextColumn> columns_of(std::span<const GuardRow> rows) {
  std::vector<TextColumn> columns{
      {"Weapon"}, {"Own health", true}, {"Player's", true}, {"Rounds", true}, {"Behaviour"}};
  for (const GuardRow& row : rows) {
    columns[0].cells.emplace_back(title_of(row.glimpse.weapon));
    columns[1].cells.push_back(std::to_string(row.glimpse.own_health));
    columns[2].cells.push_back(std::to_string(row.glimpse.player_health));
    columns[3].cells.push_back(std::to_string(row.glimpse.ammunition));
    columns[4].cells.emplace_back(word_for(row.behaviour));
  }
  return columns;
}

PolicySlices slices_of(const Policy& policy, std::span<const GuardRow> rows) {
  PolicySlices result{
      .x = {"The player's health", 0, full_health, Policy::steps},
      .y = {"The guard's health", 1, full_guard_health, full_guard_health},
      .columns = {weapon_titles.begin(), weapon_titles.end()},
      .classes = {"retreat", "retreat/strafe", "strafe", "strafe/stand", "stand", "stand/advance", "advance"},
      .caption =
          "The network's choice, by the player's weapon and rounds. Between two behaviours, a guard takes the more "
          "offensive after standing or advancing, and otherwise the more defensive. Dots are the table's rows, each in "
          "the map nearest to its rounds, so a dot can differ from its ground. Away from the rows the network can "
          "choose what no row nearby does."};
  for (const int rounds : sliced_rounds) {
    result.rows.push_back(fmt::format("{} rounds", rounds));
    for (std::size_t weapon = 0; weapon < weapon_titles.size(); ++weapon) {
      result.slices.push_back(slice_at(policy, static_cast<Weapon>(weapon), rounds));
    }
  }
  std::ranges::transform(rows, std::back_inserter(result.marks), mark_of);
  return result;
}

double mean_behaviour(std::span<const GuardRow> rows) {
  double sum = 0;
  for (const GuardRow& row : rows) sum += static_cast<int>(row.behaviour);
  return sum / static_cast<double>(rows.size());
}

}  // namespace understudy::wolf
