#include "replay/editing/moments.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"

namespace understudy {
namespace {

constexpr std::string_view sequence_prefix = "sequence:";

double standard_deviation(std::vector<double> values) {
  std::erase_if(values, is_unknown);
  const auto count = static_cast<double>(std::max<std::size_t>(values.size(), 1));
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / count);
}

CaseList recorded_cases_meeting(const ActingGraph& graph, std::span<const Condition> conditions) {
  CaseList cases = cases_meeting(graph, conditions);
  std::erase_if(cases,
                [&](std::uint32_t i) { return is_made_up(graph.sources()[graph.cases()[i].source].track.player); });
  return cases;
}

}  // namespace

Player sequence_player(std::string_view name) { return {std::string(sequence_prefix).append(name), Kind::bot}; }

bool is_made_up(const Player& player) { return player.kind == Kind::bot && player.name.starts_with(sequence_prefix); }

Unlikeness::Unlikeness(const ActingGraph& graph) {
  for (std::size_t i = 0; i < graph.schema().attributes.size(); ++i) {
    const Feature feature{.attribute = static_cast<std::uint16_t>(i)};
    deviations_.push_back(is_category(feature, graph.schema()) ? 0 : standard_deviation(case_values(graph, feature)));
  }
}

double Unlikeness::of(std::size_t attribute, double a, double b) const {
  if (a == b || (is_unknown(a) && is_unknown(b))) return 0;
  const double share = std::abs(a - b) / (std::abs(a - b) + deviations_[attribute]);
  return std::isnan(share) ? 1 : share;
}

double Unlikeness::of(Situation a, Situation b) const {
  double total = 0;
  for (std::size_t i = 0; i < a.size(); ++i) total += of(i, a[i], b[i]);
  return total;
}

Moments find_moments(const ActingGraph& graph, std::span<const Condition> conditions, std::size_t wanted) {
  if (CaseList exact = recorded_cases_meeting(graph, conditions); !exact.empty()) return {std::move(exact)};

  std::vector<Condition> on_history(conditions.begin(), conditions.end());
  std::erase_if(on_history, [](const Condition& one) { return one.feature.type == Feature::Type::attribute; });
  CaseList cases = recorded_cases_meeting(graph, on_history);
  if (cases.empty()) throw Error("no recorded case {}", on_history.empty() ? "is left to go by" : "has that history");

  const Unlikeness unlikeness(graph);
  std::vector<double> distances(graph.cases().size());
  for (const std::uint32_t i : cases) {
    const Situation recorded = graph.sources()[graph.cases()[i].source].track.situation(graph.cases()[i].first);
    std::vector<double> asked(recorded.begin(), recorded.end());
    impose(conditions, asked, graph.schema());
    distances[i] = unlikeness.of(recorded, asked);
  }
  std::ranges::stable_sort(cases, {}, [&](std::uint32_t i) { return distances[i]; });
  // All that tie with the last are kept, so that a caller's choice spreads over the whole of the play.
  const double farthest = distances[cases[std::clamp<std::size_t>(wanted, 1, cases.size()) - 1]];
  std::erase_if(cases, [&](std::uint32_t i) { return distances[i] > farthest; });
  std::ranges::sort(cases);
  return {std::move(cases), false};
}

}  // namespace understudy
