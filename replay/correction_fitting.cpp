#include "replay/correction_fitting.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <utility>

namespace understudy {
namespace {

using Cross = std::vector<std::size_t>;  ///< Places in RankerExamples::inputs.

/// A table must make the counts e to this power as likely, as it is the best of a few hundred tried.
constexpr double least_evidence = 4;
/// Timing tables are read at every frame, and the others only when something starts.
constexpr std::size_t most_timing_tables = 6;
constexpr std::size_t most_choice_tables = 16;
static_assert(std::max(most_timing_tables, most_choice_tables) <= Corrections::most_tables);

/// Before the counts, a factor is 1 but for this chance of being off. It then follows a gamma distribution of mean 1
/// that is worth so many cases.
struct Prior {
  float chance = 0;
  float cases = 0;
};
constexpr std::array<Prior, 4> priors{{{0.03F, 0.5F}, {0.2F, 0.5F}, {0.3F, 4}, {0.9F, 20}}};

/// How often one answer was given in one cell, and how often it was foreseen.
struct Tally {
  float seen = 0;
  float foreseen = 0;
};

/// One of the clone's two questions, with the odds of its answers in each example that asks it.
struct Question {
  std::size_t answers = 1;  ///< 1: whether something starts, against odds of 1 for going on.
  std::vector<std::uint32_t> examples;
  std::vector<std::uint16_t> given;  ///< `none`: they went on.
  float hold_weight = 1;             ///< How many frames of going on each example of it stands for.
  std::vector<float> shares;
};

class TableFitting {
 public:
  TableFitting(const RankerExamples& data, Question question)
      : data_(data), question_(std::move(question)), columns_(data.inputs.size()) {
    for (std::size_t k = 0; k < priors.size(); ++k) {
      log_on_[k] = std::log(1 - priors[k].chance);
      by_seen_[k] = {std::log(priors[k].chance) - log_on_[k]};
    }
    for (auto& column : columns_) column.reserve(question_.examples.size());
    for (const std::uint32_t example : question_.examples) {
      const auto bins = data.bins_of(example);
      for (std::size_t i = 0; i < bins.size(); ++i) columns_[i].push_back(bins[i]);
    }
  }

  struct Support {
    double evidence = 0;    ///< The log of how much likelier the counts are with a table than without.
    std::size_t prior = 0;  ///< The one of `priors` that gives most.
  };

  Support support(const Cross& cross) {
    place(cross);
    count();
    std::array<double, priors.size()> evidence{};
    for (const Tally& tally : tallies_) {
      if (tally.seen == 0 && tally.foreseen < 0.2F) continue;  // Most cells, and they say next to nothing.
      for (std::size_t k = 0; k < priors.size(); ++k) {
        const float odds = log_odds_off(tally, k);
        evidence[k] += (odds > 20 ? odds : std::log(1 + std::exp(odds))) + log_on_[k];
      }
    }
    const auto best = std::ranges::max_element(evidence);
    return {*best, static_cast<std::size_t>(best - evidence.begin())};
  }

  /// Moves a table's factors toward their best given all the others, and the shares with them.
  void refit(const Cross& cross, std::size_t prior, std::vector<float>& factors) {
    place(cross);
    count();
    factors.resize(tallies_.size(), 1);
    std::vector<float> changes(factors.size());
    constexpr float widest = CorrectionTable::widest_factor;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const Tally without{tallies_[i].seen, tallies_[i].foreseen / factors[i]};
      const float off = 1 / (1 + std::exp(-log_odds_off(without, prior)));
      const float if_off = (without.seen + priors[prior].cases) / (without.foreseen + priors[prior].cases);
      const float factor = std::clamp(1 - off + off * if_off, 1 / widest, widest);
      changes[i] = factor / std::exchange(factors[i], factor);
    }
    const std::size_t answers = question_.answers;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const std::span shares(&question_.shares[i * answers], answers);
      float total = answers == 1 ? 1 - shares[0] : 0;
      for (std::size_t a = 0; a < answers; ++a) total += shares[a] *= changes[cells_[i] * answers + a];
      for (float& share : shares) share /= total;
    }
  }

 private:
  void place(const Cross& cross) {
    cells_.assign(question_.examples.size(), 0);
    std::size_t size = question_.answers;
    for (const std::size_t input : cross) {
      const auto bins = static_cast<std::uint32_t>(data_.inputs[input].bins());
      const std::uint8_t* column = columns_[input].data();
      for (std::uint32_t& cell : cells_) cell = cell * bins + *column++;
      size *= bins;
    }
    tallies_.assign(size, {});
  }

  void count() {
    const std::size_t answers = question_.answers;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      Tally* tallies = &tallies_[cells_[i] * answers];
      const bool went_on = question_.given[i] == RankerExamples::none;
      const float weight = went_on ? question_.hold_weight : 1;
      for (std::size_t a = 0; a < answers; ++a) tallies[a].foreseen += weight * question_.shares[i * answers + a];
      if (!went_on) ++tallies[question_.given[i]].seen;
    }
  }

  /// Given the tally, that its factor is off.
  float log_odds_off(const Tally& tally, std::size_t prior) {
    const double cases = priors[prior].cases;
    const auto seen = static_cast<std::size_t>(tally.seen);
    std::vector<double>& logs = by_seen_[prior];
    while (logs.size() <= seen) logs.push_back(logs.back() + std::log1p(static_cast<double>(logs.size() - 1) / cases));
    return static_cast<float>(logs[seen] + tally.foreseen -
                              (tally.seen + cases) * std::log(1 + tally.foreseen / cases));
  }

  const RankerExamples& data_;
  Question question_;
  std::vector<std::vector<std::uint8_t>> columns_;  ///< Each input's bin in each example.
  std::vector<std::uint32_t> cells_;
  std::vector<Tally> tallies_;
  std::array<std::vector<double>, priors.size()>
      by_seen_;                                ///< The part of log_odds_off() that depends on `seen` alone.
  std::array<float, priors.size()> log_on_{};  ///< Of each prior's chance that a factor is 1.
};

/// Each stem alone, and with each other input. A feature that never varies is left out of its stem.
std::vector<Cross> crosses_of(const RankerExamples& data, const std::vector<std::vector<Feature::Type>>& stems) {
  std::vector<Cross> crosses;
  for (const auto& types : stems) {
    Cross stem;
    for (std::size_t i = 0; i < data.inputs.size(); ++i) {
      if (std::ranges::count(types, data.inputs[i].feature().type) > 0) stem.push_back(i);
    }
    for (std::size_t i = 0; i < data.inputs.size(); ++i) {
      Cross& cross = crosses.emplace_back(stem);
      if (std::ranges::count(stem, i) == 0) cross.insert(std::ranges::lower_bound(cross, i), i);
    }
  }
  std::ranges::sort(crosses);
  crosses.erase(std::unique(crosses.begin(), crosses.end()), crosses.end());
  return crosses;
}

/// The cross's places among `inputs`, to which it adds those missing. None if there is no room for them.
std::optional<std::vector<std::uint8_t>> admit(const RankerExamples& data, const Cross& cross,
                                               std::vector<RankerInput>& inputs) {
  std::vector<RankerInput> wider = inputs;
  std::vector<std::uint8_t> places;
  for (const std::size_t i : cross) {
    const auto found = std::ranges::find(wider, data.inputs[i].feature(), &RankerInput::feature);
    places.push_back(static_cast<std::uint8_t>(found - wider.begin()));
    if (found == wider.end()) wider.push_back(data.inputs[i]);
  }
  const std::size_t watched = std::ranges::count_if(wider, &Feature::needs_past_values, &RankerInput::feature);
  if (wider.size() > Corrections::most_inputs || watched > Corrections::most_watched) return std::nullopt;
  inputs = std::move(wider);
  return places;
}

std::vector<CorrectionTable> fit_tables(const RankerExamples& data, Question question,
                                        const std::vector<Cross>& crosses, std::size_t most,
                                        std::vector<RankerInput>& inputs) {
  TableFitting fitting(data, std::move(question));
  // A table explains away others' evidence and seldom adds to it, so only the leader's need be worked out afresh.
  std::priority_queue<std::pair<double, std::size_t>> waiting;
  for (std::size_t i = 0; i < crosses.size(); ++i) waiting.emplace(fitting.support(crosses[i]).evidence, i);

  std::vector<CorrectionTable> tables;
  std::vector<std::pair<Cross, std::size_t>> chosen;
  while (tables.size() < most && !waiting.empty() && waiting.top().first > least_evidence) {
    const std::size_t next = waiting.top().second;
    waiting.pop();
    auto [evidence, prior] = fitting.support(crosses[next]);
    if (evidence <= least_evidence) continue;
    if (!waiting.empty() && evidence < waiting.top().first) {
      waiting.emplace(evidence, next);
    } else if (auto places = admit(data, crosses[next], inputs)) {
      chosen.emplace_back(crosses[next], prior);
      tables.push_back({std::move(*places)});
      for (int pass = 0; pass < 2; ++pass) fitting.refit(crosses[next], prior, tables.back().factors);
    }
  }
  for (int pass = 0; pass < 3; ++pass) {
    for (std::size_t i = 0; i < tables.size(); ++i) fitting.refit(chosen[i].first, chosen[i].second, tables[i].factors);
  }
  return tables;
}

}  // namespace

Corrections fit_corrections(const RankerExamples& data, Foresight foresight) {
  using enum Feature::Type;
  constexpr std::uint16_t none = RankerExamples::none;
  const std::size_t actions = data.cases.size();
  Corrections corrections;
  if (!data.holds.empty()) {
    Question when{.hold_weight = static_cast<float>(data.holds_in_all / static_cast<double>(data.holds.size()))};
    for (std::uint32_t i = 0; i < data.examples.size(); ++i) {
      if (data.examples[i].barred == actions) continue;
      when.examples.push_back(i);
      when.given.push_back(data.examples[i].answer == actions ? none : 0);
      when.shares.push_back(foresight.starting[i]);
    }
    corrections.timing =
        fit_tables(data, std::move(when), crosses_of(data, {{}, {last_action}, {held}, {last_action, held}}),
                   most_timing_tables, corrections.inputs);
  }
  if (actions > 1) {
    Question what{
        .answers = actions, .examples = std::move(foresight.choosers), .shares = std::move(foresight.choices)};
    what.given.reserve(what.examples.size());
    for (const std::uint32_t example : what.examples) what.given.push_back(data.examples[example].answer);
    corrections.choice = fit_tables(data, std::move(what), crosses_of(data, {{}, {last_action}, {action_before}}),
                                    most_choice_tables, corrections.inputs);
  }
  return corrections;
}

}  // namespace understudy
