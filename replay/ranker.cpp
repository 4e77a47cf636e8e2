#include "replay/ranker.hpp"

#include <algorithm>

#include <Eigen/Core>
#include <cereal/types/array.hpp>

#include "base/archive.hpp"

namespace understudy {
namespace {

constexpr int width = Ranker::width;
using Layer = std::array<float, width>;
template <int size>
using Floats = Eigen::Array<float, size, 1>;

/// The units of a layer that are on. Most are not, and cost the next layer nothing.
struct Active {
  explicit Active(const Layer& layer) {
    std::size_t found = 0;
#pragma GCC unroll 16
    for (std::uint16_t unit = 0; unit < width; ++unit) {
      units[found] = unit;
      found += layer[unit] > 0 ? 1 : 0;
    }
    count = found;
  }

  std::array<std::uint16_t, width> units;
  std::size_t count = 0;
};

/// `size` outputs of a layer whose weights lie `stride` apart, with the bias last.
template <int size>
void apply(const float* weights, std::size_t stride, const Layer& in, const Active& active, float* out) {
  Floats<size> sum = Floats<size>::Map(weights + width * stride);
  for (const std::uint16_t unit : std::span(active.units).first(active.count))
    sum += in[unit] * Floats<size>::Map(weights + unit * stride);
  Floats<size>::Map(out) = sum;
}

}  // namespace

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
  // Quantiles of the counts' roots, so that one common value does not use up the bins.
  double total = 0;
  for (const auto& [value, count] : counts) total += std::sqrt(count);
  double below = 0;
  double last_quantile = 0;
  float past_common = HUGE_VALF;  // So that a common value has its bin to itself.
  for (const auto& [value, count] : counts) {
    const double quantile = std::floor(below / total * (most_edges + 1));
    if (below > 0 && (quantile > last_quantile || counts.size() <= most_edges + 1))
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

void Ranker::rank(std::span<const double> values, std::span<const std::uint16_t> places, Logits& logits) const {
  std::array<const float*, most_inputs> rows;
  const float* next = table.data();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    rows[i] = next + inputs[i].bin(values[places[i]]) * width;
    next += inputs[i].bins() * width;
  }
  // Half a layer at a time is what fits in the registers of any x86-64.
  constexpr int half = width / 2;
  Layer first;
  for (const int part : {0, half}) {
    Floats<half> sum = Floats<half>::Map(next + part);
    for (const float* row : std::span(rows).first(inputs.size())) sum += Floats<half>::Map(row + part);
    Floats<half>::Map(first.data() + part) = sum.max(0);
  }

  Layer second;
  const Active first_active(first);
  for (const int part : {0, half}) apply<half>(hidden.data() + part, width, first, first_active, second.data() + part);
  auto both = Floats<width>::Map(second.data());
  both = both.max(0) + Floats<width>::Map(first.data());

  const Active second_active(second);
  const std::size_t answers = output.size() / (width + 1);
  std::size_t done = 0;
  for (; done + 3 * block <= answers; done += 3 * block)
    apply<3 * block>(output.data() + done, answers, second, second_active, logits.data() + done);
  for (; done < answers; done += block)
    apply<block>(output.data() + done, answers, second, second_active, logits.data() + done);
}

void to_odds(std::span<float> logits) {
  // The floor keeps every answer possible, and the numbers normal.
  constexpr float floor = -60;
  const float top = Eigen::ArrayXf::Map(logits.data(), std::ssize(logits)).maxCoeff();
  for (std::size_t i = 0; i < logits.size(); i += Ranker::block) {
    const Floats<Ranker::block> part = (Floats<Ranker::block>::Map(&logits[i]) - top).max(floor).exp();
    std::ranges::copy(part, &logits[i]);
  }
}

std::string pack_ranker(const Ranker& ranker) {
  return pack(ranker.inputs, ranker.table, ranker.hidden, ranker.output, ranker.levels_say);
}

Ranker unpack_ranker(std::string_view bytes, const Schema& schema) {
  Ranker ranker;
  unpack(bytes, ranker.inputs, ranker.table, ranker.hidden, ranker.output, ranker.levels_say);
  const std::vector<Feature> known = all_features(schema);
  std::size_t bins = 0;
  for (const RankerInput& input : ranker.inputs) {
    if (!input.is_sound() || !std::ranges::binary_search(known, input.feature()))
      throw Error("its ranker has an unknown input");
    bins += input.bins();
  }
  const auto holds = [](const std::vector<float>& numbers, std::size_t size) {
    // Far above what training gives, and low enough that no sum overflows.
    return numbers.size() == size && std::ranges::all_of(numbers, [](float x) { return std::abs(x) < 1e6F; });
  };
  if (!(ranker.levels_say > 0 && ranker.levels_say <= 1) || ranker.inputs.size() > Ranker::most_inputs ||
      !holds(ranker.table, (bins + 1) * width) || !holds(ranker.hidden, (width + 1) * width) ||
      !holds(ranker.output, (width + 1) * Ranker::padded(schema.actions.size()))) {
    throw Error("its ranker does not fit it");
  }
  return ranker;
}

}  // namespace understudy
