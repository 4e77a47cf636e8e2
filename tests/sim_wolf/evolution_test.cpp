#include "sim_wolf/evolution/evolution.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "sim_wolf/evolution/account.hpp"
#include "sim_wolf/evolution/condensing.hpp"
#include "sim_wolf/evolution/figures.hpp"
#include "sim_wolf/levels/level_text.hpp"
#include "sim_wolf/players/stand_ins.hpp"
#include "tests/support/catch.hpp"

namespace understudy::wolf {
namespace {

std::vector<Behaviour> genes_from(std::string_view digits) {
  std::vector<Behaviour> genes;
  for (const char digit : digits) genes.push_back(static_cast<Behaviour>(digit - '0'));
  return genes;
}

std::unique_ptr<Agent> duelling_strafer(std::uint64_t seed) { return make_stand_in("strafer", seed); }

class Statue : public Agent {
  void act(Situation /*situation*/, std::span<std::int32_t> /*controls*/) override {}
};

const std::vector<Glimpse> few_inputs{
    {25, 100, Weapon::pistol, 50}, {20, 90, Weapon::knife, 0}, {25, 80, Weapon::submachine_gun, 25}};

EvolutionSettings brief_settings(Method method) {
  EvolutionSettings settings = settings_for(method);
  settings.genetic.population = 8;
  settings.genetic.epochs = 4;
  settings.test_fights = 20;
  return settings;
}

}  // namespace

TEST_CASE("evolution: the mean is rounded toward the mode, and down at a tie") {
  const auto [genes, expected] = GENERATE(table<std::string, int>({
      {"1113", 1},   // The mean is 1.5, and the mode below it.
      {"0222", 2},   // 1.5, and the mode above.
      {"00333", 2},  // 1.8: a behaviour that it does not have.
      {"2233", 2},   // 2.5, and the mode tied.
      {"0333", 3},
      {"03332", 3},
      {"033", 2},  // Exactly 2.
      {"0", 0},
  }));
  CHECK(static_cast<int>(condense_by_mean(genes_from(genes))) == expected);
}

TEST_CASE("evolution: the flaws count only the genes that were played") {
  const std::vector<EvolvedRow> rows{
      {.winner = genes_from("00333"), .played = 5, .lucky_damage = 10, .behaviour = Behaviour::advance},
      {.winner = genes_from("33111"), .played = 2, .lucky_damage = 20, .behaviour = Behaviour::strafe},
      {.winner = genes_from("22222"), .played = 2, .lucky_damage = 60, .behaviour = Behaviour::stand}};
  const Flaws flaws = flaws_of(rows);
  CHECK(flaws.mean_unplayed == 2);
  CHECK(flaws.mean_absent == 1);
  CHECK(flaws.chosen_unplayed == 1);
  CHECK(flaws.genes_played == 3);
  CHECK(flaws.lucky_damage == 30);
}

TEST_CASE("evolution: an interval is of the chance within inputs, and not of the differences between them") {
  // Each has a variance of 2, and so its mean one of 1.
  const Estimate whole = pooled(std::vector{estimate_of(std::vector{1.0, 3.0}), estimate_of(std::vector{51.0, 53.0})});
  CHECK(whole.mean == 27);
  CHECK(whole.high() == Approx(27 + 1.96 * std::sqrt(0.5)));
}

TEST_CASE("evolution: a duel ends when the genes run out, or at a death") {
  const Opponent statue = [](std::uint64_t) { return std::make_unique<Statue>(); };
  const Duel brief = Arena(statue, 3).fight({.script = genes_from("000")}, {}, 1);
  CHECK(brief.behaviours == 3);
  const std::vector charge(20, Behaviour::advance);
  const Duel fatal = Arena(statue, 20).fight({.script = charge}, {.player_health = 30}, 1);
  CHECK(fatal.damage == 30);
  CHECK(fatal.behaviours < 20);
}

TEST_CASE("evolution: the result does not depend on threads, nor a row on the other inputs") {
  EvolutionSettings settings = brief_settings(Method::paper);
  settings.threads = 1;
  const Evolution alone = evolve_guards(few_inputs, duelling_strafer, settings);
  settings.threads = 3;
  const Evolution shared = evolve_guards(few_inputs, duelling_strafer, settings);
  CHECK(account_of(alone, "x").figures == account_of(shared, "x").figures);
  CHECK(evolve_guards(std::span(few_inputs).last(1), duelling_strafer, settings).rows[0].winner ==
        alone.rows[2].winner);
  for (const EvolvedRow& row : alone.rows) {
    CHECK(row.lucky_damage == row.epochs.back().best);
    CHECK(row.behaviour == condense_by_mean(row.winner));
  }
}

TEST_CASE("evolution: the robust method picks the played behaviour that does best in trials") {
  const Evolution evolution = evolve_guards(few_inputs, duelling_strafer, brief_settings(Method::robust));
  CHECK(flaws_of(evolution.rows).chosen_unplayed == 0);
  for (const EvolvedRow& row : evolution.rows) {
    CHECK(row.trials.at(static_cast<std::size_t>(row.behaviour)) == std::ranges::max(row.trials));
  }
}

TEST_CASE("evolution: the damage is given by weapon, and guns alone can reverse the finding") {
  const auto row = [](Weapon weapon, double guards, double ofsm) {
    return EvolvedRow{.input = {.weapon = weapon},
                      .epochs = {{}},
                      .winner = genes_from("2"),
                      .damage = {.guards = {guards, 0.02}, .ofsm = {ofsm, 0.02}}};
  };
  Evolution evolution{.rows = {row(Weapon::pistol, 4, 7), row(Weapon::knife, 24, 10), row(Weapon::machine_gun, 2, 3)}};
  evolution.damage = damage_over(evolution.rows);
  const EvolutionAccount account = account_of(evolution, "x");
  CHECK_THAT(account.finding, contains("10.0 (9.8 to 10.2) damage a fight, more than"));
  CHECK_THAT(account.weapons_finding, contains("33% of the fights") && contains("80% of the damage") &&
                                          contains("3.0 (2.8 to 3.2) damage a fight, less than"));
  const nlohmann::json by_weapon = nlohmann::json::parse(account.figures)["by_weapon"];
  CHECK(by_weapon["knife"]["damage"]["guards"]["mean"] == 24);
  CHECK(by_weapon["guns"]["inputs"] == 2);
  CHECK(by_weapon["guns"]["damage"]["ofsm"]["high"].get<double>() == Approx(5.196));
  CHECK(!by_weapon.contains("submachine_gun"));
}

TEST_CASE("evolution: a difficulty takes the nearest rung, and beginner none that may be over the original") {
  const auto chosen = [](std::size_t difficulty, double ofsm) {
    Ladder ladder{.ofsm = {.damage = {ofsm, 4}}};
    for (const double damage : {50, 60, 72, 98, 136, 150}) ladder.rungs.push_back({.toll = {.damage = {damage, 4}}});
    return choose_rung(ladder, difficulties.at(difficulty)).chosen;
  };
  // The targets are 70, 100 and 140, and each interval reaches 3.92 from its mean.
  CHECK(chosen(0, 80) == 2);
  CHECK(chosen(0, 74) == 1);
  CHECK(chosen(0, 30) == 0);
  CHECK(chosen(1, 30) == 3);
  CHECK(chosen(2, 30) == 4);
}

TEST_CASE("evolution: a difficulty writes the table that it chose, on any number of threads") {
  EvolutionSettings settings = brief_settings(Method::paper);
  settings.difficulty = difficulties[1];
  settings.course = {.level = &arena_level(), .runs = 10};
  settings.threads = 1;
  const Evolution alone = evolve_guards(few_inputs, duelling_strafer, settings);
  settings.threads = 3;
  CHECK(account_of(alone, "x").figures ==
        account_of(evolve_guards(few_inputs, duelling_strafer, settings), "x").figures);
  const Grading& grading = alone.grading.value();
  CHECK(std::ranges::equal(alone.rows, grading.ladder.rungs[grading.chosen].table, {}, &EvolvedRow::behaviour,
                           &GuardRow::behaviour));
}

TEST_CASE("evolution: only a target outside the reach is called out of reach") {
  const auto warning = [](double target) {
    const Evolution evolution{.settings = {.target = target},
                              .rows = {{.epochs = {{}}, .winner = genes_from("2")}},
                              .damage = {.guards = {10, 0.01}},
                              .reach = Reach{4, 20}};
    return account_of(evolution, "x").warning.value_or("");
  };
  CHECK_THAT(warning(3), contains("out of reach") && contains("from 4.0 to 20.0") && contains("Aim higher"));
  CHECK_THAT(warning(21), contains("out of reach") && contains("Aim lower"));
  CHECK_THAT(warning(5), contains("This run missed") && !contains("out of reach"));
  CHECK(warning(10).empty());
}

}  // namespace understudy::wolf
