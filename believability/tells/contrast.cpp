#include "believability/tells/contrast.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include <boost/math/distributions/students_t.hpp>

#include "base/parallel.hpp"

namespace understudy {
namespace {

constexpr double false_alarm_rate = 0.01;
/// No t below this can pass, so its p-value is not worked out.
constexpr double least_t = 3;
constexpr std::size_t least_units = 3;
constexpr std::uint64_t least_times = 10;

/// One side of one unit.
struct UnitPart {
  std::size_t side = 0;
  double occasions = 0;
  double weight = 0;  ///< Those of a side add up to 1.
  double times = 0;
};

/// Compares the sides' answers to one question with a t test whose observations are the units. Much play makes a unit
/// count for at most twice as much as a typical one.
class UnitTest {
 public:
  UnitTest(const Corpus& corpus, const AnswerCounts& counts) : counts_(counts) {
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::array<std::uint32_t, 2>> parts_of_unit(corpus.units, {none, none});
    for (const AnswerCounts::Row& row : counts.rows()) {
      const Recording& recording = corpus.recordings[row.recording];
      const auto side = static_cast<std::size_t>(recording.side);
      std::array<std::uint32_t, 2>& both = parts_of_unit[recording.unit];
      if (both[side] == none) {
        both[side] = static_cast<std::uint32_t>(parts_.size());
        parts_.push_back({side});
        if (both[1 - side] != none) shared_.push_back(both);
      }
      parts_[both[side]].occasions += row.occasions;
      part_of_row_.push_back(both[side]);
    }
    possible_ = weigh(0) && weigh(1);
  }

  bool possible() const { return possible_; }

  /// Two-sided. 1 if the units disagree with `gap`, the pooled difference, about its direction.
  double p_value(std::size_t answer, double gap) {
    for (UnitPart& part : parts_) part.times = 0;
    for (std::size_t row = 0; row < part_of_row_.size(); ++row)
      parts_[part_of_row_[row]].times += counts_.times(row, answer);
    std::array<double, 2> mean{};
    for (const UnitPart& part : parts_) mean[part.side] += part.weight * part.times / part.occasions;
    const double difference = mean[1] - mean[0];
    if (difference * gap <= 0) return 1;

    const auto residual = [&](const UnitPart& part) {
      return part.weight * (part.times / part.occasions - mean[part.side]);
    };
    std::array<double, 2> variance{};
    for (const UnitPart& part : parts_) variance[part.side] += residual(part) * residual(part);
    const std::array<double, 2> freedom{units_[0] - 1, units_[1] - 1};
    for (const std::size_t side : {0U, 1U}) variance[side] *= units_[side] / freedom[side];
    // Two players of one match may differ from their sides in opposite ways, as a winner and a loser do.
    double covariance = 0;
    for (const auto& both : shared_) covariance += residual(parts_[both[0]]) * residual(parts_[both[1]]);

    // The largest of Welch's, Student's and the binomial variance, as a few units can agree perfectly by chance.
    const double welch = variance[0] + variance[1];
    const double student = (variance[0] * units_[0] * freedom[0] + variance[1] * units_[1] * freedom[1]) /
                           (freedom[0] + freedom[1]) * (1 / units_[0] + 1 / units_[1]);
    const double common = (mean[0] / noise_[0] + mean[1] / noise_[1]) / (1 / noise_[0] + 1 / noise_[1]);
    const double binomial = common * (1 - common) * (noise_[0] + noise_[1]);
    const double t =
        std::abs(difference) / std::sqrt(std::max({welch, student, binomial}) - 2 * std::min(covariance, 0.0));
    if (!std::isfinite(t) || t < least_t) return 1;
    const double degrees =
        welch > 0 ? welch * welch / (variance[0] * variance[0] / freedom[0] + variance[1] * variance[1] / freedom[1])
                  : std::min(freedom[0], freedom[1]);
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return 2 * cdf(boost::math::students_t_distribution<double, InDoubles>(degrees), -t);
  }

 private:
  bool weigh(std::size_t side) {
    std::vector<double> sizes;
    for (const UnitPart& part : parts_) {
      if (part.side == side) sizes.push_back(part.occasions);
    }
    if (sizes.size() < least_units) return false;
    const auto median = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
    std::ranges::nth_element(sizes, median);
    const auto weight = [&](double size) { return size / (size + *median); };
    double total = 0;
    for (const double size : sizes) total += weight(size);
    double squares = 0;
    for (UnitPart& part : parts_) {
      if (part.side != side) continue;
      part.weight = weight(part.occasions) / total;
      squares += part.weight * part.weight;
      noise_[side] += part.weight * part.weight / part.occasions;
    }
    units_[side] = 1 / squares;
    return true;
  }

  const AnswerCounts& counts_;
  std::vector<UnitPart> parts_;
  std::vector<std::uint32_t> part_of_row_;
  std::vector<std::array<std::uint32_t, 2>> shared_;  ///< The parts of units that are on both sides.
  std::array<double, 2> units_{};                     ///< As many of equal weight would be worth as much.
  std::array<double, 2> noise_{};                     ///< The binomial variance of the mean, over p(1 - p).
  bool possible_ = false;
};

/// For each recording. They add up to 1 on each side, where each unit has the same part.
std::vector<double> recording_weights(const Corpus& corpus) {
  std::vector<std::array<double, 2>> sizes(corpus.units);
  std::array<double, 2> units{};
  for (const Recording& recording : corpus.recordings) {
    const auto side = static_cast<std::size_t>(recording.side);
    if (sizes[recording.unit][side]++ == 0) ++units[side];
  }
  std::vector<double> weights;
  weights.reserve(corpus.recordings.size());
  for (const Recording& recording : corpus.recordings) {
    const auto side = static_cast<std::size_t>(recording.side);
    weights.push_back(1 / (sizes[recording.unit][side] * units[side]));
  }
  return weights;
}

/// Counts shares into steps that are finest near 0 and 1, which saves sorting them.
double separation_of(const Corpus& corpus, const AnswerCounts& counts, std::span<const double> weights,
                     const Contrast& contrast) {
  constexpr std::size_t half = 256;
  std::array<std::array<double, 2 * half + 1>, 2> steps{};
  for (std::size_t i = 0; i < counts.rows().size(); ++i) {
    const AnswerCounts::Row& row = counts.rows()[i];
    const float share = static_cast<float>(counts.times(i, contrast.answer)) / static_cast<float>(row.occasions);
    const auto step = static_cast<std::size_t>(half * (1 + std::sqrt(share) - std::sqrt(1 - share)));
    steps[static_cast<std::size_t>(corpus.recordings[row.recording].side)][step] += weights[row.recording];
  }
  std::array<double, 2> below{};
  double lead = 0;
  for (std::size_t step = 0; step <= 2 * half; ++step) {
    lead += steps[1][step] * below[0] - steps[0][step] * below[1];
    for (const std::size_t side : {0U, 1U}) below[side] += steps[side][step];
  }
  return std::clamp(0.5 + (contrast.gap() > 0 ? lead : -lead) / 2, 0.0, 1.0);
}

struct Compared {
  std::vector<Contrast> contrasts;
  std::size_t tested = 0;
};

/// `most_p` is the highest p-value that could pass.
Compared compare_answers(const Corpus& corpus, const HabitQuestion& question, const AnswerCounts& counts,
                         std::span<const double> weights, double most_p) {
  Compared compared;
  UnitTest test(corpus, counts);
  if (!test.possible()) return compared;
  for (std::size_t answer = 0; answer < counts.answers(); ++answer) {
    const auto [reference, suspect] = counts.rates(corpus, answer);
    const std::uint64_t times = reference.times + suspect.times;
    if (std::min(times, reference.of + suspect.of - times) < least_times) continue;
    ++compared.tested;
    Contrast contrast{&question, answer, reference, suspect};
    contrast.p_value = test.p_value(answer, contrast.gap());
    if (contrast.p_value > most_p) continue;
    contrast.separation = separation_of(corpus, counts, weights, contrast);
    if (contrast.separation > 0.5) compared.contrasts.push_back(contrast);
  }
  return compared;
}

}  // namespace

double share_gap(double a, double b) {
  return (std::asin(std::sqrt(a)) - std::asin(std::sqrt(b))) * 2 / std::numbers::pi;
}

AnswerCounts::AnswerCounts(std::span<const Occasion> occasions) {
  std::uint64_t given = 0;
  for (const Occasion& occasion : occasions) {
    given |= occasion.answers;
    if (rows_.empty() || rows_.back().recording != occasion.recording) rows_.push_back({occasion.recording});
    rows_.back().occasions += occasion.weight;
  }
  answers_ = static_cast<std::size_t>(64 - std::countl_zero(given));
  times_.resize(answers_ * rows_.size());
  std::size_t row = 0;
  for (const Occasion& occasion : occasions) {
    if (rows_[row].recording != occasion.recording) ++row;
    for (std::uint64_t rest = occasion.answers; rest != 0; rest &= rest - 1)
      times_[static_cast<std::size_t>(std::countr_zero(rest)) * rows_.size() + row] += occasion.weight;
  }
}

std::array<HabitRate, 2> AnswerCounts::rates(const Corpus& corpus, std::size_t answer) const {
  std::array<HabitRate, 2> rates;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    HabitRate& rate = rates[static_cast<std::size_t>(corpus.recordings[rows_[row].recording].side)];
    rate.times += times(row, answer);
    rate.of += rows_[row].occasions;
  }
  return rates;
}

std::vector<Contrast> find_contrasts(const Timeline& timeline, std::span<const HabitQuestion> questions,
                                     unsigned threads, std::size_t& tested) {
  // Bonferroni's correction, with an equal part for each topic, so that the few simple habits are not held to the bar
  // of the thousands of intricate ones.
  constexpr double for_each_topic = false_alarm_rate / tell_topics;
  const std::vector<double> weights = recording_weights(timeline.corpus);
  std::vector<Compared> results(questions.size());
  constexpr std::size_t jobs = 16;
  parallel_for(jobs, threads, [&](std::size_t job) {
    std::vector<Occasion> occasions;
    for (std::size_t i = job; i < questions.size(); i += jobs) {
      find_occasions(timeline, questions[i], occasions);
      results[i] = compare_answers(timeline.corpus, questions[i], AnswerCounts(occasions), weights, for_each_topic);
    }
  });

  std::array<double, tell_topics> tested_in{};
  tested = 0;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    tested_in[static_cast<std::size_t>(questions[i].topic)] += static_cast<double>(results[i].tested);
    tested += results[i].tested;
  }
  std::vector<Contrast> contrasts;
  for (const Compared& result : results) {
    for (const Contrast& contrast : result.contrasts) {
      if (contrast.p_value * tested_in[static_cast<std::size_t>(contrast.question->topic)] <= for_each_topic)
        contrasts.push_back(contrast);
    }
  }
  return contrasts;
}

}  // namespace understudy
