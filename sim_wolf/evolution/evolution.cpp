#include "sim_wolf/evolution/evolution.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "sim_wolf/evolution/condensing.hpp"
#include "sim_wolf/guards/guards.hpp"

namespace understudy::wolf {
namespace {

constexpr std::size_t trial_fights = 200;
constexpr std::size_t calibration_fights = 100;
constexpr int calibration_rounds = 10;
/// Of the progress bar.
constexpr double reaching_share = 0.15;
constexpr double grading_share = 0.8;
constexpr double testing_share = 0.15;

/// Each has seeds of its own.
enum class Purpose : std::uint8_t { breeding, fitness, trial, calibration, test, grading };

std::vector<Behaviour> script_of(const Chromosome& chromosome) {
  std::vector<Behaviour> script(chromosome.size());
  std::ranges::transform(chromosome, script.begin(), [](std::uint8_t gene) { return static_cast<Behaviour>(gene); });
  return script;
}

double fitness_of(double damage, std::optional<double> target) { return target ? -std::abs(damage - *target) : damage; }

Behaviour fittest_trial(const EvolvedRow& row, std::optional<double> target) {
  const auto fitness = [&](const std::optional<double>& damage) {
    return damage ? fitness_of(*damage, target) : std::numeric_limits<double>::lowest();
  };
  return static_cast<Behaviour>(std::ranges::max_element(row.trials, {}, fitness) - row.trials.begin());
}

/// Each row aims `effort` of the way from its weakest behaviour to its strongest, and makes up for what the rows before
/// it missed. So the guards grow harder against every weapon alike.
void set_effort(std::vector<EvolvedRow>& rows, double effort) {
  double owed = 0;
  for (EvolvedRow& row : rows) {
    const auto [least, most] = std::ranges::minmax(row.trials);
    owed += least.value_or(0) + effort * (most.value_or(0) - least.value_or(0));
    row.behaviour = fittest_trial(row, owed);
    owed -= row.trials[static_cast<std::size_t>(row.behaviour)].value_or(0);
  }
}

class Breeder {
 public:
  Breeder(const Opponent& opponent, const EvolutionSettings& settings)
      : arena_(opponent, settings.genetic.genes), settings_(settings) {}

  /// Tries every behaviour at every input, and measures the guards of the weakest ones and of the strongest.
  Reach reach(std::vector<EvolvedRow>& rows, const Progress& progress) const {
    constexpr std::array all{Behaviour::retreat, Behaviour::strafe, Behaviour::stand, Behaviour::advance};
    parallel_for(
        rows.size(), settings_.threads, [&](std::size_t i) { try_behaviours(rows[i], all); }, progress);
    const auto damage_at = [&](double effort) {
      set_effort(rows, effort);
      return calibration_damage(rows, train(table_of(rows)).policy);
    };
    const auto [gentlest, hardest] = std::minmax({damage_at(0), damage_at(1)});
    return {gentlest, hardest};
  }

  /// Under a target, the row must have been through reach().
  void evolve(EvolvedRow& row) const {
    const Glimpse& input = row.input;
    const Fitness fitness = [&](const Chromosome& chromosome, std::size_t epoch, std::size_t place) {
      return fitness_of(judged(script_of(chromosome), input, epoch, place).damage, settings_.target);
    };
    Lineage lineage = evolve_chromosomes(settings_.genetic, fitness, seed_for(Purpose::breeding, input));
    row.epochs = std::move(lineage.epochs);
    row.winner = script_of(lineage.winner);
    const Showing last = judged(row.winner, input, row.epochs.size() - 1, lineage.place);
    row.played = last.played;
    row.lucky_damage = last.damage;
    if (settings_.method == Method::robust && !settings_.target) {
      try_behaviours(row, std::span(row.winner).first(row.played));
    }
    row.behaviour =
        settings_.method == Method::robust ? fittest_trial(row, settings_.target) : condense_by_mean(row.winner);
  }

  /// Few inputs can deal just the target, and the network's guards change behaviour as they fight. So this searches
  /// for the effort at which the guards as a whole deal it. It widens `reach` to any table that falls outside.
  void calibrate(std::vector<EvolvedRow>& rows, double target, Reach& reach) const {
    double low = 0;
    double high = 1;
    double best_effort = 1;
    double least_miss = std::numeric_limits<double>::max();
    for (int round = 0; round < calibration_rounds; ++round) {
      const double effort = (low + high) / 2;
      set_effort(rows, effort);
      const TrainedPolicy trained = train(table_of(rows));
      const double damage = calibration_damage(rows, trained.policy);
      reach = {std::min(reach.gentlest, damage), std::max(reach.hardest, damage)};
      const double excess = damage - target;
      (excess > 0 ? high : low) = effort;
      if (std::abs(excess) < least_miss && trained.error < error_goal) {
        least_miss = std::abs(excess);
        best_effort = effort;
      }
    }
    set_effort(rows, best_effort);
  }

  FreshDamage tested(const EvolvedRow& row, const Policy& policy) const {
    const auto test = [&](const Duellist& guard) {
      return measured(guard, row.input, Purpose::test, settings_.test_fights);
    };
    const Estimate random = over_seeds(row.input, Purpose::test, settings_.test_fights, [&](std::uint64_t seed) {
      Random genes(child_seed(seed, 1));
      return arena_.fight({.script = script_of(random_chromosome(settings_.genetic, genes))}, row.input, seed);
    });
    return {.random = random,
            .winners = test({.script = row.winner}),
            .guards = test({.policy = &policy}),
            .ofsm = test({}),
            .hgnn = test({.policy = &hgnn().policy})};
  }

 private:
  struct Showing {
    double damage = 0;
    std::size_t played = 0;
  };

  std::uint64_t seed_for(Purpose purpose, const Glimpse& input) const {
    Hasher hasher;
    hasher.add(settings_.seed).add(purpose);
    return hasher.add(input.own_health).add(input.player_health).add(input.weapon).add(input.ammunition).value();
  }

  Showing judged(std::span<const Behaviour> script, const Glimpse& input, std::size_t epoch, std::size_t place) const {
    const std::uint64_t epoch_seed = child_seed(seed_for(Purpose::fitness, input), epoch);
    const std::uint64_t seed = settings_.method == Method::robust ? epoch_seed : child_seed(epoch_seed, place);
    Showing showing;
    for (std::size_t i = 0; i < settings_.fights; ++i) {
      const Duel duel = arena_.fight({.script = script}, input, child_seed(seed, i));
      showing.damage += duel.damage;
      showing.played = std::max(showing.played, duel.behaviours);
    }
    showing.damage /= static_cast<double>(settings_.fights);
    return showing;
  }

  Estimate over_seeds(const Glimpse& input, Purpose purpose, std::size_t fights,
                      const std::function<Duel(std::uint64_t)>& fight) const {
    std::vector<double> damage(fights);
    for (std::size_t i = 0; i < fights; ++i) damage[i] = fight(child_seed(seed_for(purpose, input), i)).damage;
    return estimate_of(damage);
  }

  Estimate measured(const Duellist& guard, const Glimpse& input, Purpose purpose, std::size_t fights) const {
    return over_seeds(input, purpose, fights, [&](std::uint64_t seed) { return arena_.fight(guard, input, seed); });
  }

  double calibration_damage(std::span<const EvolvedRow> rows, const Policy& policy) const {
    std::vector<Estimate> damage(rows.size());
    parallel_for(rows.size(), settings_.threads, [&](std::size_t i) {
      damage[i] = measured({.policy = &policy}, rows[i].input, Purpose::calibration, calibration_fights);
    });
    return pooled(damage).mean;
  }

  void try_behaviours(EvolvedRow& row, std::span<const Behaviour> behaviours) const {
    for (std::size_t i = 0; i < row.trials.size(); ++i) {
      const std::vector script(settings_.genetic.genes, static_cast<Behaviour>(i));
      if (std::ranges::count(behaviours, script.front()) == 0) continue;
      row.trials[i] = measured({.script = script}, row.input, Purpose::trial, trial_fights).mean;
    }
  }

  Arena arena_;
  const EvolutionSettings& settings_;
};

Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [=](double share) { whole(from + share * (to - from)); };
}

}  // namespace

EvolutionSettings settings_for(Method method) {
  if (method == Method::paper) return {};
  return {.method = method, .genetic = {.epochs = 25}, .fights = 4};
}

std::vector<Glimpse> inputs_of(std::span<const GuardRow> table) {
  std::vector<Glimpse> inputs;
  for (const GuardRow& row : table) {
    // Rows that a guard cannot tell apart could evolve to contradict each other.
    if (std::ranges::count(inputs, Policy::place_of(row.glimpse), Policy::place_of) == 0) inputs.push_back(row.glimpse);
  }
  return inputs;
}

std::vector<GuardRow> table_of(std::span<const EvolvedRow> rows) {
  std::vector<GuardRow> table;
  table.reserve(rows.size());
  for (const EvolvedRow& row : rows) table.push_back({row.input, row.behaviour});
  return table;
}

FreshDamage damage_over(std::span<const EvolvedRow> rows) {
  FreshDamage damage;
  std::vector<Estimate> parts(rows.size());
  for (const auto part :
       {&FreshDamage::random, &FreshDamage::winners, &FreshDamage::guards, &FreshDamage::ofsm, &FreshDamage::hgnn}) {
    std::ranges::transform(rows, parts.begin(), [&](const EvolvedRow& row) { return row.damage.*part; });
    damage.*part = pooled(parts);
  }
  return damage;
}

Evolution evolve_guards(std::span<const Glimpse> inputs, const Opponent& opponent, EvolutionSettings settings,
                        const Progress& progress) {
  std::vector<EvolvedRow> rows(inputs.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].input = inputs[i];
  std::optional<Reach> reach;
  const Breeder breeder(opponent, settings);
  if (settings.target) reach = breeder.reach(rows, part_of(progress, 0, reaching_share));

  const double duels_share = settings.difficulty ? 1 - grading_share : 1;
  const double graded = 1 - duels_share * testing_share;
  const double evolved = duels_share * (1 - testing_share);
  parallel_for(
      rows.size(), settings.threads, [&](std::size_t i) { breeder.evolve(rows[i]); },
      part_of(progress, reach ? reaching_share : 0, evolved));
  if (reach && settings.target && settings.method == Method::robust) breeder.calibrate(rows, *settings.target, *reach);

  std::optional<Grading> grading;
  if (settings.difficulty) {
    grading = grade(table_of(rows), opponent, *settings.difficulty, settings.course,
                    Hasher().add(settings.seed).add(Purpose::grading).value(), settings.threads,
                    part_of(progress, evolved, graded));
    const std::vector<GuardRow>& chosen = grading->ladder.rungs[grading->chosen].table;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].behaviour = chosen[i].behaviour;
  }

  TrainedPolicy trained = train(table_of(rows));
  if (trained.error >= error_goal) {
    throw Error("the network cannot learn the evolved table: its error stays at {:.2g}; use fewer inputs",
                trained.error);
  }

  parallel_for(
      rows.size(), settings.threads, [&](std::size_t i) { rows[i].damage = breeder.tested(rows[i], trained.policy); },
      part_of(progress, graded, 1));
  const FreshDamage damage = damage_over(rows);
  return {std::move(settings), std::move(rows), std::move(trained), damage, reach, std::move(grading)};
}

}  // namespace understudy::wolf
