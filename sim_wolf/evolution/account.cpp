#include "sim_wolf/evolution/account.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "sim_wolf/evolution/condensing.hpp"

namespace understudy::wolf {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// A target counts as met if the interval comes within this share of it.
constexpr double target_slack = 0.1;

std::string with_interval(const Estimate& estimate) {
  return fmt::format("{:.1f} ({:.1f} to {:.1f})", estimate.mean, estimate.low(), estimate.high());
}

std::string on_one_line(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

bool misses_target(const Evolution& evolution) {
  const std::optional<double> target = evolution.settings.target;
  return target && (evolution.damage.guards.high() < *target * (1 - target_slack) ||
                    evolution.damage.guards.low() > *target * (1 + target_slack));
}

OrderedJson made_json(const EvolutionSettings& settings, const std::string& opponent) {
  const GeneticSettings& genetic = settings.genetic;
  OrderedJson made{{"opponent", opponent},         {"method", settings.method == Method::paper ? "paper" : "robust"},
                   {"seed", settings.seed},        {"population", genetic.population},
                   {"genes", genetic.genes},       {"epochs", genetic.epochs},
                   {"fights", settings.fights},    {"crossover", genetic.crossover},
                   {"mutation", genetic.mutation}, {"mutated_genes", genetic.mutated_genes}};
  if (settings.target) made["target_damage"] = *settings.target;
  return made;
}

OrderedJson figures_json(const Evolution& evolution, const Flaws& flaws, OrderedJson figures) {
  const auto bounded = [](const Estimate& of) {
    return OrderedJson{{"mean", of.mean}, {"low", of.low()}, {"high", of.high()}};
  };
  const FreshDamage& damage = evolution.damage;
  figures.update({{"inputs", evolution.rows.size()},
                  {"test_fights", evolution.settings.test_fights},
                  {"error", evolution.trained.error},
                  {"mean_behaviour", mean_behaviour(table_of(evolution.rows))},
                  {"damage",
                   {{"random", bounded(damage.random)},
                    {"winners", bounded(damage.winners)},
                    {"guards", bounded(damage.guards)},
                    {"ofsm", bounded(damage.ofsm)},
                    {"hgnn", bounded(damage.hgnn)}}},
                  {"flaws",
                   {{"mean_unplayed", flaws.mean_unplayed},
                    {"mean_absent", flaws.mean_absent},
                    {"chosen_unplayed", flaws.chosen_unplayed},
                    {"genes_played", flaws.genes_played},
                    {"lucky_damage", flaws.lucky_damage}}}});
  if (evolution.settings.target) figures["target_met"] = !misses_target(evolution);
  return figures;
}

std::string method_words(const Evolution& evolution) {
  const EvolutionSettings& settings = evolution.settings;
  return fmt::format("The {} method, seed {}: {} of {} genes for each of {}, through {} of {} each",
                     settings.method == Method::paper ? "paper's" : "robust", settings.seed,
                     counted(settings.genetic.population, "chromosome"), settings.genetic.genes,
                     counted(evolution.rows.size(), "input"), counted(settings.genetic.epochs, "epoch"),
                     counted(settings.fights, "fight"));
}

std::string finding_words(const Evolution& evolution) {
  const FreshDamage& damage = evolution.damage;
  const std::string start =
      fmt::format("On fresh seeds these guards deal {} damage a fight", with_interval(damage.guards));
  if (evolution.settings.target) return fmt::format("{}; the target was {:g}.", start, *evolution.settings.target);
  const char* relation = damage.guards.low() > damage.ofsm.high()   ? "more than"
                         : damage.guards.high() < damage.ofsm.low() ? "less than"
                                                                    : "not clearly different from";
  return fmt::format("{}, {} the original guards' {}.", start, relation, with_interval(damage.ofsm));
}

std::string miss_words(const Evolution& evolution, double target) {
  const double dealt = evolution.damage.guards.mean;
  return fmt::format("The target of {:g} damage a fight is out of reach: these guards deal {:.1f}. {}", target, dealt,
                     evolution.settings.method == Method::paper ? "The robust method aims better."
                     : dealt < target ? "No table that was tried comes nearer against this opponent; aim lower."
                                      : "No table that was tried comes nearer against this opponent; aim higher.");
}

std::vector<std::string> flaw_words(const Evolution& evolution, const Flaws& flaws) {
  const EvolutionSettings& settings = evolution.settings;
  const char* fights = settings.fights == 1 ? "fight" : "fights";
  std::string condensing = fmt::format(
      "Condensing: for {} of {}, the mean of the genes is a behaviour that the winner did not play in its winning {}, "
      "which reached {:.1f} of its {} genes on average.",
      flaws.mean_unplayed, counted(evolution.rows.size(), "input"), fights, flaws.genes_played, settings.genetic.genes);
  if (settings.method == Method::robust) {
    condensing += settings.target ? " This table has instead the behaviours that came nearest the target in trials."
                                  : " This table has instead the played behaviour that did best in trials.";
  }
  return {std::move(condensing),
          fmt::format("Luck: the winners dealt {:.1f} damage in their winning {}, and deal {} on fresh seeds.",
                      flaws.lucky_damage, fights, with_interval(evolution.damage.winners))};
}

EvolutionAccount::Curve curve_of(std::span<const EvolvedRow> rows, std::string title, double Lineage::Epoch::*part) {
  EvolutionAccount::Curve curve{std::move(title)};
  std::vector<double> values(rows.size());
  for (std::size_t epoch = 0; epoch < rows.front().epochs.size(); ++epoch) {
    std::ranges::transform(rows, values.begin(), [&](const EvolvedRow& row) { return row.epochs[epoch].*part; });
    curve.epochs.push_back(values.size() > 1 ? estimate_of(values) : Estimate{values.front()});
  }
  return curve;
}

std::vector<TextColumn> evolved_columns(std::span<const EvolvedRow> rows) {
  TextColumn genes{"Winner"};
  TextColumn lucky{"Won", true};
  TextColumn winner{"Fresh", true};
  TextColumn guards{"Guards", true};
  for (const EvolvedRow& row : rows) {
    std::string digits;
    for (const Behaviour gene : row.winner) digits += std::to_string(static_cast<int>(gene));
    genes.cells.push_back(row.played < digits.size() ? digits.insert(row.played, "·") : digits);
    lucky.cells.push_back(fmt::format("{:.1f}", row.lucky_damage));
    winner.cells.push_back(fmt::format("{:.1f}", row.winner_damage.mean));
    guards.cells.push_back(fmt::format("{:.1f}", row.guards_damage.mean));
  }
  genes.numeric = true;
  std::vector<TextColumn> columns = columns_of(table_of(rows));
  columns.insert(columns.end(), {genes, lucky, winner, guards});
  return columns;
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

EvolutionAccount account_of(const Evolution& evolution, const std::string& opponent) {
  const EvolutionSettings& settings = evolution.settings;
  const FreshDamage& damage = evolution.damage;
  const Flaws flaws = flaws_of(evolution.rows);
  const std::vector<GuardRow> table = table_of(evolution.rows);
  const OrderedJson made = made_json(settings, opponent);
  EvolutionAccount account{
      .title = fmt::format("Guards evolved against {}", opponent),
      .method = method_words(evolution),
      .finding = finding_words(evolution),
      .measure_name = "Damage dealt in a fight",
      .measures = {{"These guards", damage.guards, true},
                   {"Winning chromosomes", damage.winners, true},
                   {"Random chromosomes", damage.random},
                   {"Original (OFSM)", damage.ofsm},
                   {"Authored (HGNN)", damage.hgnn}},
      .measures_caption =
          fmt::format("Means with 95% intervals, each of {} in the arena: {} from every input, on seeds "
                      "that took no part in evolving. A player has at most {} health.",
                      counted(settings.test_fights * table.size(), "duel"), settings.test_fights, full_health),
      .curves = {curve_of(evolution.rows, "Fitness of the best chromosome", &Lineage::Epoch::best),
                 curve_of(evolution.rows, "Mean fitness of the population", &Lineage::Epoch::mean)},
      .curves_caption = "Means over the inputs, with a 95% band. ",
      .flaws = flaw_words(evolution, flaws),
      .training = fmt::format("The network learned the table to a summed squared error of {:.1e}. The table's mean is "
                              "{:.2f}, from 0 for retreat to 3 for advance.",
                              evolution.trained.error, mean_behaviour(table)),
      .table = evolved_columns(evolution.rows),
      .table_note =
          "Genes are 0 retreat, 1 strafe, 2 stand and 3 advance; those after the dot were never reached. Then comes "
          "damage a fight: what the winner won with, and what it and the network's guards deal on fresh seeds.",
      .figures = on_one_line(figures_json(evolution, flaws, made))};
  account.guards_file = guards_file_text(account.title + ".", on_one_line(made), table);
  if (settings.method == Method::robust) {
    account.curves_caption += "Seeds are new in every epoch, so the best can fall as the population grows alike. ";
  }
  if (settings.target) {
    if (misses_target(evolution)) account.warning = miss_words(evolution, *settings.target);
    account.curves_caption += "Fitness is 0 at the target, and falls by the damage that a chromosome is off it.";
  } else {
    account.fresh_start = damage.random;
    account.fresh_end = damage.winners;
    account.curves_caption +=
        "Fitness is damage dealt. In the margins: random chromosomes and the winners, on fresh seeds.";
  }
  return account;
}

}  // namespace understudy::wolf
