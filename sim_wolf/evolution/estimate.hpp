#pragma once

#include <cmath>
#include <span>

namespace understudy::wolf {

/// A mean, and how far chance may have moved it.
struct Estimate {
  double mean = 0;
  double variance = 0;  ///< Of the mean.

  /// The ends of a 95% interval, by the normal approximation.
  double low() const { return mean - 1.96 * std::sqrt(variance); }
  double high() const { return mean + 1.96 * std::sqrt(variance); }
};

/// Needs two values.
inline Estimate estimate_of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  for (const double value : values) sum += value;
  Estimate estimate{.mean = sum / count};
  for (const double value : values) estimate.variance += (value - estimate.mean) * (value - estimate.mean);
  estimate.variance /= (count - 1) * count;
  return estimate;
}

/// The mean of independent estimates, each of a fixed part of the whole.
inline Estimate pooled(std::span<const Estimate> parts) {
  const auto count = static_cast<double>(parts.size());
  Estimate whole;
  for (const Estimate& part : parts) {
    whole.mean += part.mean;
    whole.variance += part.variance;
  }
  return {whole.mean / count, whole.variance / (count * count)};
}

}  // namespace understudy::wolf
