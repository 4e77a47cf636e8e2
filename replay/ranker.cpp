#include "replay/ranker.hpp"

#include <algorithm>
#include <cstring>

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

/// `size` running sums, held in vector registers of `lanes` numbers. Any number of lanes gives the same bits.
template <int size, int lanes>
class Sums {
 public:
  explicit Sums(const float* start) {
#pragma GCC unroll 8
    for (int i = 0; i < registers; ++i) std::memcpy(&sums_[i], start + i * lanes, sizeof(Register));
  }
  void add(float factor, const float* row) {
#pragma GCC unroll 8
    for (int i = 0; i < registers; ++i) {
      Register part;
      std::memcpy(&part, row + i * lanes, sizeof part);
      sums_[i] += factor * part;
    }
  }
  void store(float* out) const {
#pragma GCC unroll 8
    for (int i = 0; i < registers; ++i) std::memcpy(out + i * lanes, &sums_[i], sizeof(Register));
  }

 private:
  using Register [[gnu::vector_size(lanes * sizeof(float))]] = float;
  static constexpr int registers = size / lanes;

  Register sums_[registers];
};

/// `size` outputs of a layer whose weights lie `stride` apart, with the bias last.
template <int size, int lanes>
void apply(const float* weights, std::size_t stride, const Layer& in, const Active& active, float* out) {
  Sums<size, lanes> sums(weights + width * stride);
  for (const std::uint16_t unit : std::span(active.units).first(active.count))
    sums.add(in[unit], weights + unit * stride);
  sums.store(out);
}

template <int lanes>
void rank_with(const Ranker& ranker, std::span<const double> values, std::span<const std::uint16_t> places,
               Ranker::Logits& logits) {
  std::array<const float*, Ranker::most_inputs> rows;
  const float* next = ranker.table.data();
  for (std::size_t i = 0; i < ranker.inputs.size(); ++i) {
    rows[i] = next + ranker.inputs[i].bin(values[places[i]]) * width;
    next += ranker.inputs[i].bins() * width;
  }
  constexpr int at_once = 8 * lanes;  // Half of the registers.
  Layer first;
  for (int part = 0; part < width; part += at_once) {
    Sums<at_once, lanes> sums(next + part);
    for (const float* row : std::span(rows).first(ranker.inputs.size())) sums.add(1, row + part);
    sums.store(first.data() + part);
  }
  for (float& unit : first) unit = unit > 0 ? unit : 0;

  Layer second;
  const Active first_active(first);
  for (int part = 0; part < width; part += at_once)
    apply<at_once, lanes>(ranker.hidden.data() + part, width, first, first_active, second.data() + part);
  for (float& unit : second) unit = unit > 0 ? unit : 0;
  for (int unit = 0; unit < width; ++unit) second[unit] += first[unit];

  constexpr int block = Ranker::block;
  const Active second_active(second);
  const std::size_t answers = ranker.output.size() / (width + 1);
  std::size_t done = 0;
  for (; done + 3 * block <= answers; done += 3 * block)
    apply<3 * block, lanes>(ranker.output.data() + done, answers, second, second_active, logits.data() + done);
  for (; done < answers; done += block)
    apply<block, lanes>(ranker.output.data() + done, answers, second, second_active, logits.data() + done);
}

#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]] void rank_with_avx2(const Ranker& ranker, std::span<const double> values,
                                                          std::span<const std::uint16_t> places,
                                                          Ranker::Logits& logits) {
  rank_with<8>(ranker, values, places, logits);
}
#endif

}  // namespace

void Ranker::rank(std::span<const double> values, std::span<const std::uint16_t> places, Logits& logits) const {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return rank_with_avx2(*this, values, places, logits);
#endif
  rank_with<4>(*this, values, places, logits);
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
  if (!are_sound(ranker.inputs, schema)) throw Error("its ranker has an unknown input");
  std::size_t bins = 0;
  for (const RankerInput& input : ranker.inputs) bins += input.bins();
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
