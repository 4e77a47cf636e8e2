#include "sim_wolf/evolution/figures.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "sim_wolf/evolution/condensing.hpp"
#include "sim_wolf/guards/portrait.hpp"

namespace understudy::wolf {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// A target counts as met if the interval comes within this share of it.
constexpr double target_slack = 0.1;

std::string on_one_line(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

OrderedJson bounded(const Estimate& of) { return {{"mean", of.mean}, {"low", of.low()}, {"high", of.high()}}; }

OrderedJson toll_json(const Toll& toll) {
  return {{"runs", toll.runs}, {"damage", bounded(toll.damage)}, {"deaths", toll.deaths}, {"timeouts", toll.timeouts}};
}

OrderedJson grading_json(const Grading& grading) {
  OrderedJson ladder;
  for (const Rung& rung : grading.ladder.rungs) ladder[rung.name] = toll_json(rung.toll);
  return {{"target", grading.target},
          {"target_met", !is_off(grading.guards.damage, grading.target)},
          {"narrow", is_narrow(grading.ladder)},
          {"chosen", grading.ladder.rungs[grading.chosen].name},
          {"guards", toll_json(grading.guards)},
          {"ofsm", toll_json(grading.ofsm)},
          {"ladder", ladder}};
}

OrderedJson damage_json(const FreshDamage& damage) {
  return {{"random", bounded(damage.random)},
          {"winners", bounded(damage.winners)},
          {"guards", bounded(damage.guards)},
          {"ofsm", bounded(damage.ofsm)},
          {"hgnn", bounded(damage.hgnn)}};
}

OrderedJson made_json(const EvolutionSettings& settings, const std::string& opponent) {
  const GeneticSettings& genetic = settings.genetic;
  OrderedJson made{{"opponent", opponent},         {"method", settings.method == Method::paper ? "paper" : "robust"},
                   {"seed", settings.seed},        {"population", genetic.population},
                   {"genes", genetic.genes},       {"epochs", genetic.epochs},
                   {"fights", settings.fights},    {"crossover", genetic.crossover},
                   {"mutation", genetic.mutation}, {"mutated_genes", genetic.mutated_genes}};
  if (settings.difficulty) {
    made.update(
        {{"difficulty", settings.difficulty->name}, {"level", settings.course.name}, {"runs", settings.course.runs}});
  }
  if (settings.target) made["target_damage"] = *settings.target;
  return made;
}

OrderedJson figures_json(const Evolution& evolution, OrderedJson figures) {
  const Flaws flaws = flaws_of(evolution.rows);
  OrderedJson by_weapon;
  for (const WeaponGroup& group : weapon_groups(evolution.rows)) {
    by_weapon[group.key] = {{"inputs", group.inputs}, {"damage", damage_json(group.damage)}};
  }
  figures.update({{"inputs", evolution.rows.size()},
                  {"test_fights", evolution.settings.test_fights},
                  {"error", evolution.trained.error},
                  {"mean_behaviour", mean_behaviour(table_of(evolution.rows))},
                  {"damage", damage_json(evolution.damage)},
                  {"by_weapon", by_weapon},
                  {"flaws",
                   {{"mean_unplayed", flaws.mean_unplayed},
                    {"mean_absent", flaws.mean_absent},
                    {"chosen_unplayed", flaws.chosen_unplayed},
                    {"genes_played", flaws.genes_played},
                    {"lucky_damage", flaws.lucky_damage}}}});
  if (evolution.settings.target) figures["target_met"] = !misses_target(evolution);
  if (const auto& reach = evolution.reach)
    figures["reach"] = {{"gentlest", reach->gentlest}, {"hardest", reach->hardest}};
  if (evolution.grading) figures["in_level"] = grading_json(*evolution.grading);
  return figures;
}

}  // namespace

Flaws flaws_of(std::span<const EvolvedRow> rows) {
  Flaws flaws;
  for (const EvolvedRow& row : rows) {
    const Behaviour mean = condense_by_mean(row.winner);
    const auto played = std::span(row.winner).first(row.played);
    if (std::ranges::count(played, mean) == 0) ++flaws.mean_unplayed;
    if (std::ranges::count(row.winner, mean) == 0) ++flaws.mean_absent;
    if (std::ranges::count(played, row.behaviour) == 0) ++flaws.chosen_unplayed;
    flaws.genes_played += static_cast<double>(row.played);
    flaws.lucky_damage += row.lucky_damage;
  }
  flaws.genes_played /= static_cast<double>(rows.size());
  flaws.lucky_damage /= static_cast<double>(rows.size());
  return flaws;
}

std::vector<WeaponGroup> weapon_groups(std::span<const EvolvedRow> rows) {
  std::vector<WeaponGroup> groups;
  const auto add = [&](std::string_view key, std::string_view title, const auto& belongs) {
    std::vector<EvolvedRow> part;
    std::ranges::copy_if(rows, std::back_inserter(part), belongs,
                         [](const EvolvedRow& row) { return row.input.weapon; });
    if (!part.empty()) groups.push_back({std::string(key), std::string(title), part.size(), damage_over(part)});
  };
  for (const Weapon weapon : {Weapon::knife, Weapon::pistol, Weapon::submachine_gun, Weapon::machine_gun}) {
    add(word_for(weapon), title_of(weapon), [&](Weapon held) { return held == weapon; });
  }
  add(guns_key, "All guns", [](Weapon held) { return held != Weapon::knife; });
  return groups;
}

bool is_off(const Estimate& damage, double target) {
  return damage.high() < target * (1 - target_slack) || damage.low() > target * (1 + target_slack);
}

bool misses_target(const Evolution& evolution) {
  const std::optional<double> target = evolution.settings.target;
  return target && is_off(evolution.damage.guards, *target);
}

bool is_narrow(const Ladder& ladder) {
  const Estimate& gentlest = ladder.rungs.front().toll.damage;
  const Estimate& hardest = ladder.rungs.back().toll.damage;
  return hardest.mean - gentlest.mean < least_useful_range || hardest.low() <= gentlest.high();
}

std::string made_text(const EvolutionSettings& settings, const std::string& opponent) {
  return on_one_line(made_json(settings, opponent));
}

std::string figures_text(const Evolution& evolution, const std::string& opponent) {
  return on_one_line(figures_json(evolution, made_json(evolution.settings, opponent)));
}

}  // namespace understudy::wolf
