#include "base/network.hpp"

#include <cmath>
#include <numeric>

#include <Eigen/Core>

#include "base/random.hpp"

// Eigen's products, sums and solvers add in an order that depends on the processor, and training magnifies a difference
// in the last bit. So only its element-wise operations are used here.
namespace understudy {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::Index;

constexpr int fits_to_compare = 6;
constexpr int most_starts = 24;
constexpr double first_decay = 1e-2;
constexpr int decay_stages = 12;
constexpr int steps_in_stage = 24;

ArrayXd::ConstMapType as_array(std::span<const double> values) {
  return ArrayXd::Map(values.data(), static_cast<Index>(values.size()));
}

double sum_of_squares(const std::vector<double>& values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

/// What reaches each hidden unit.
ArrayXd excitation(const Network& network, std::span<const double> input) {
  const auto hidden = static_cast<Index>(network.hidden);
  const auto inputs = static_cast<Index>(network.inputs);
  const auto layer = ArrayXXd::Map(network.weights.data(), hidden, inputs + 1);
  ArrayXd sums = layer.col(inputs);
  for (Index i = 0; i < inputs; ++i) sums += input[i] * layer.col(i);
  return sums;
}

/// Solves a positive definite system, of which only the lower triangle is read, by Cholesky's method without roots.
ArrayXd solved(ArrayXXd system, ArrayXd values) {
  const Index size = values.size();
  for (Index i = 0; i < size; ++i) {
    for (Index j = i + 1; j < size; ++j) {
      const double factor = system(j, i) / system(i, i);
      system.col(j).tail(size - j) -= factor * system.col(i).tail(size - j);
      values[j] -= factor * values[i];
    }
  }
  for (Index i = size - 1; i >= 0; --i) {
    for (Index j = i + 1; j < size; ++j) values[i] -= system(j, i) * values[j];
    values[i] /= system(i, i);
  }
  return values;
}

double summed_error(const Network& network, std::span<const TrainingPair> pairs) {
  double sum = 0;
  for (const TrainingPair& pair : pairs) {
    const double miss = network.output(pair.input) - pair.output;
    sum += miss * miss;
  }
  return sum;
}

/// One step of Levenberg and Marquardt's method on error + decay × squared weights. False once it gains next to
/// nothing.
bool improve(NetworkFit& fit, std::span<const TrainingPair> pairs, double decay, double& damping) {
  const auto size = static_cast<Index>(fit.network.weights.size());
  ArrayXXd curvature = ArrayXXd::Zero(size, size);
  ArrayXd slope = decay * as_array(fit.network.weights);
  std::vector<double> gradient(size);
  for (const TrainingPair& pair : pairs) {
    const double miss = fit.network.back_propagate(pair.input, gradient) - pair.output;
    slope += miss * as_array(gradient);
    for (Index i = 0; i < size; ++i) curvature.col(i).tail(size - i) += gradient[i] * as_array(gradient).tail(size - i);
  }
  const auto cost = [&](const NetworkFit& of) { return of.error + decay * sum_of_squares(of.network.weights); };
  for (int attempt = 0; attempt < 12; ++attempt) {
    ArrayXXd system = curvature;
    system.matrix().diagonal().array() += decay + damping;
    NetworkFit moved = fit;
    ArrayXd::Map(moved.network.weights.data(), size) -= solved(std::move(system), slope);
    moved.error = summed_error(moved.network, pairs);
    if (const double left = cost(moved) / cost(fit); left < 1) {
      fit = std::move(moved);
      damping /= 3;
      return left < 0.9995;
    }
    damping *= 4;
  }
  return false;
}

/// A decay that fades leads from a flat network to one that bends no more than the pairs demand.
NetworkFit trained(Network network, std::span<const TrainingPair> pairs, double goal) {
  const double error = summed_error(network, pairs);
  NetworkFit fit{std::move(network), error};
  double decay = first_decay;
  for (int stage = 0; stage < decay_stages && fit.error >= goal; ++stage) {
    double damping = 10 * decay;
    for (int step = 0; step < steps_in_stage; ++step) {
      if (!improve(fit, pairs, decay, damping)) break;
    }
    decay /= 5;
  }
  return fit;
}

}  // namespace

Network Network::of_size(std::size_t inputs, std::size_t hidden) {
  return {inputs, hidden, std::vector<double>((inputs + 2) * hidden + 1)};
}

double Network::output(std::span<const double> input) const {
  const ArrayXd sums = excitation(*this, input);
  const auto outer = as_array(std::span(weights).subspan((inputs + 1) * hidden, hidden));
  double result = weights.back();
  for (Index i = 0; i < sums.size(); ++i) result += outer[i] * sums[i] / std::sqrt(1 + sums[i] * sums[i]);
  return result;
}

double Network::back_propagate(std::span<const double> input, std::span<double> gradient) const {
  const ArrayXd sums = excitation(*this, input);
  const ArrayXd scales = sums.unaryExpr([](double sum) { return 1 / std::sqrt(1 + sum * sum); });
  const auto outer = as_array(std::span(weights).subspan((inputs + 1) * hidden, hidden));
  const auto biases = static_cast<Index>(inputs);
  auto layers = ArrayXXd::Map(gradient.data(), sums.size(), biases + 2);
  gradient.back() = 1;
  layers.col(biases + 1) = sums * scales;
  layers.col(biases) = outer * scales * scales * scales;
  for (Index i = 0; i < biases; ++i) layers.col(i) = input[i] * layers.col(biases);
  return output(input);
}

NetworkFit fit_network(std::span<const TrainingPair> pairs, std::size_t hidden, double goal) {
  const auto rank = [&](const NetworkFit& fit) {
    return fit.error < goal ? std::pair(0, sum_of_squares(fit.network.weights)) : std::pair(1, fit.error);
  };
  Random random;
  const auto attempt = [&] {
    Network network = Network::of_size(pairs.front().input.size(), hidden);
    for (double& weight : network.weights) weight = 2 * random.uniform() - 1;
    return trained(std::move(network), pairs, goal);
  };
  NetworkFit best = attempt();
  int fits = best.error < goal ? 1 : 0;
  for (int start = 1; start < most_starts && fits < fits_to_compare; ++start) {
    NetworkFit fit = attempt();
    if (fit.error < goal) ++fits;
    if (rank(fit) < rank(best)) best = std::move(fit);
  }
  return best;
}

}  // namespace understudy
