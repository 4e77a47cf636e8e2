#include "replay/ranker_input.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace understudy {

RankerInput::RankerInput(Feature feature, const Schema& schema, std::vector<double> values) : feature_(feature) {
  edges_.fill(std::numeric_limits<float>::quiet_NaN());
  std::erase_if(values, [](double value) { return is_unknown(value); });
  std::vector<float> sorted(values.size());
  std::ranges::transform(values, sorted.begin(), [](double value) { return static_cast<float>(value); });
  std::ranges::sort(sorted);
  std::vector<std::pair<float, double>> counts;
  for (const float value : sorted) {
    if (counts.empty() || counts.back().first != value) counts.emplace_back(value, 0);
    ++counts.back().second;
  }

  if (is_category(feature, schema)) {
    bin_of_category_.assign(counts.empty() ? 1 : static_cast<std::size_t>(counts.back().first) + 1, 1);
    std::ranges::stable_sort(counts, std::greater(), &std::pair<float, double>::second);
    counts.resize(std::min(counts.size(), most_categories));
    for (const auto& [category, count] : counts) bin_of_category_[static_cast<std::size_t>(category)] = bins_++;
    return;
  }
  // The shortest holds get a bin each even if none ended there, or the ranker could not learn that none does.
  const std::size_t singles = feature.type == Feature::Type::held && !schema.turn_based() ? single_holds : 0;
  for (std::size_t hold = 1; hold <= singles; ++hold) edges_.at(bins_++ - 2) = static_cast<float>(hold + 1);
  if (singles > 0) std::erase_if(counts, [&](const auto& one) { return one.first <= static_cast<float>(singles); });
  const std::size_t room = most_edges + 1 - singles;
  // Quantiles of the counts' roots, so that one common value does not use up the bins.
  double total = 0;
  for (const auto& [value, count] : counts) total += std::sqrt(count);
  double below = 0;
  double last_quantile = 0;
  float past_common = HUGE_VALF;  // So that a common value has its bin to itself.
  for (const auto& [value, count] : counts) {
    const double quantile = std::floor(below / total * static_cast<double>(room));
    if (below > 0 && (quantile > last_quantile || counts.size() <= room))
      edges_.at(bins_++ - 2) = std::min(value, past_common);
    last_quantile = quantile;
    below += std::sqrt(count);
    past_common = count * 10 > static_cast<double>(sorted.size()) ? std::nextafter(value, HUGE_VALF) : HUGE_VALF;
  }
}

bool RankerInput::is_sound() const {
  const auto edges = std::ranges::count_if(edges_, [](float edge) { return !std::isnan(edge); });
  return bins_ >= 2 + edges && std::ranges::all_of(bin_of_category_, [&](std::uint8_t bin) { return bin < bins_; });
}

bool are_sound(std::span<const RankerInput> inputs, const Schema& schema) {
  const std::vector<Feature> known = all_features(schema);
  return std::ranges::all_of(inputs, [&](const RankerInput& input) {
    return input.is_sound() && std::ranges::binary_search(known, input.feature());
  });
}

}  // namespace understudy
