#include "replay/ranker_training.hpp"

#include <algorithm>
#include <numeric>

#include <Eigen/Core>

#include "base/random.hpp"
#include "replay/correction_fitting.hpp"
#include "replay/ranker_examples.hpp"

namespace understudy {
namespace {

using Matrix = Eigen::MatrixXf;
using Column = Eigen::Matrix<float, Ranker::width, 1>;
using Columns = Eigen::Matrix<float, Ranker::width, Eigen::Dynamic>;

constexpr int width = Ranker::width;
constexpr int batch = 256;
/// Starts are rare, so they get more than their share of a batch. Calibration corrects for it.
constexpr int holds_in_batch = 154;
constexpr float learning_rate = 0.01F;
constexpr float calibration_rate = 0.02F;
/// The next two are divided by the number of starts, and sparsity by its root, so more play earns a freer fit.
constexpr float weight_decay = 100;
constexpr float calibration_decay = 2000;
constexpr float sparsity = 9;
/// Adam's steps are of size 1 at most, so a pull near that would leave nothing learned.
constexpr float most_pull = 0.4F;
constexpr unsigned dropped_of_256 = 51;
/// Of actions' probabilities, which bounds the time and memory that the corrections take.
constexpr std::size_t most_choices = 4'000'000;
constexpr float impossible = -1e4F;

/// Numbers that learn by Adam.
template <class Numbers>
struct Weights {
  explicit Weights(Numbers start)
      : value(std::move(start)), anchor(value * 0), gradient(anchor), mean(anchor), square(anchor) {}

  void step(float rate, float decay) {
    // A long memory for squares: a short one scales down just the rare large gradients, which are the rare actions.
    constexpr float fast = 0.9F;
    constexpr float slow = 0.9995F;
    constexpr float tiny = 1e-20F;  // Keeps what is unused from becoming subnormal, which is slow.
    fast_left *= fast;
    slow_left *= slow;
    mean.array() = fast * mean.array() + (1 - fast) * gradient.array() + tiny;
    square.array() = slow * square.array() + (1 - slow) * gradient.array().square() + tiny;
    const float size = rate * std::sqrt(1 - slow_left) / (1 - fast_left);
    value.array() -=
        std::min(1.0F, rate * decay) * (value - anchor).array() + size * mean.array() / square.array().sqrt();
  }

  Numbers value;
  Numbers anchor;  ///< What they decay toward.
  Numbers gradient;
  Numbers mean;
  Numbers square;
  float fast_left = 1;
  float slow_left = 1;
};

Matrix random_matrix(Eigen::Index rows, Eigen::Index columns, float scale, Random& random) {
  Matrix matrix(rows, columns);
  for (float& number : matrix.reshaped()) number = scale * static_cast<float>(2 * random.uniform() - 1);
  return matrix;
}

/// What one input adds to the first layer for each of its bins. Ranges are learned as steps from one to the next, so
/// that a bin with few examples is like its neighbours.
class Embedding {
 public:
  /// `shares` is how often each bin occurs.
  Embedding(bool ordered, Eigen::VectorXf shares, Random& random)
      : ordered_(ordered), shares_(std::move(shares)), weights_(random_matrix(width, shares_.size(), 0.05F, random)) {
    support_ = shares_;
    float above = 0;
    for (Eigen::Index bin = bins() - 1; ordered_ && bin >= 1; --bin) {
      above += shares_[bin];
      support_[bin] = bin == 1 ? above : std::min(above, 1 - above);
    }
    fill_table();
  }

  const Columns& table() const { return table_; }
  void add_gradient(std::size_t bin, const Column& gradient) { weights_.gradient.col(bin) += gradient; }
  /// The variance of what it adds.
  float importance() const { return table_.colwise().squaredNorm().dot(shares_); }

  /// `pull` draws each unit's weights toward 0 together, so that a unit comes to look at few inputs.
  void step(float rate, float decay, float pull) {
    Columns& gradient = weights_.gradient;
    const Column sum = gradient.rowwise().sum();
    gradient.noalias() -= sum * shares_.transpose();
    for (Eigen::Index bin = bins() - 2; ordered_ && bin >= 1; --bin) gradient.col(bin) += gradient.col(bin + 1);
    weights_.step(rate, 0);
    gradient.setZero();
    // What few examples bear on decays faster, as Adam would fit it as boldly as the rest.
    weights_.value *= (1 - rate * decay / support_.max(1e-9F).sqrt()).max(0).matrix().asDiagonal();

    const Column norms = weights_.value.rowwise().norm();
    const float cut = rate * pull * std::sqrt(static_cast<float>(bins()));
    const Column scale = (1 - cut / (norms.array() + 1e-12F)).max(0);
    weights_.value = scale.asDiagonal() * weights_.value;
    fill_table();
  }

 private:
  Eigen::Index bins() const { return shares_.size(); }

  void fill_table() {
    table_ = weights_.value * (ordered_ ? 1 / std::sqrt(std::max(1.0F, static_cast<float>(bins() - 2))) : 2.0F);
    if (ordered_) table_.col(0) = weights_.value.col(0);
    for (Eigen::Index bin = 2; ordered_ && bin < bins(); ++bin) table_.col(bin) += table_.col(bin - 1);
    const Column mean = table_ * shares_;
    table_.colwise() -= mean;
  }

  bool ordered_;
  Eigen::VectorXf shares_;
  Eigen::ArrayXf support_;  ///< For each column of the weights, the share of starts that tell it from the rest.
  Weights<Columns> weights_;
  Columns table_;
};

/// A fully connected layer over `width` units.
struct Dense {
  Dense(Eigen::Index outputs, Random& random)
      : weights(random_matrix(outputs, width, 1 / std::sqrt(float{width}), random)), bias(Matrix::Zero(outputs, 1)) {}

  void forward(const Matrix& in, Matrix& out) const {
    out.noalias() = weights.value * in;
    out.colwise() += bias.value.col(0);
  }
  void step(const Matrix& in, const Matrix& out_gradient, float rate, float decay) {
    weights.gradient.noalias() = out_gradient * in.transpose();
    bias.gradient = out_gradient.rowwise().sum();
    weights.step(rate, decay);
    bias.step(rate, 0);
  }
  std::vector<float> flat(std::size_t padded) const {
    std::vector<float> numbers(padded * (width + 1));
    auto all = Matrix::Map(numbers.data(), static_cast<Eigen::Index>(padded), width + 1);
    all.rightCols(1).setConstant(impossible);
    all.topRows(bias.value.size()) << weights.value, bias.value;
    return numbers;
  }

  Weights<Matrix> weights;
  Weights<Matrix> bias;
};

/// Deals out examples in a fresh order each time that they run out.
struct Deck {
  std::uint32_t deal(Random& random) {
    if (next % cards.size() == 0) random.shuffle(cards);
    return cards[next++ % cards.size()];
  }

  std::vector<std::uint32_t> cards;
  std::size_t next = 0;
};

class Training {
 public:
  explicit Training(RankerExamples data)
      : data_(std::move(data)), go_on_(std::ssize(data_.cases)), hidden_(width, random_), output_(go_on_ + 1, random_) {
    for (std::size_t i = 0; i < data_.inputs.size(); ++i) {
      Eigen::VectorXf shares = Eigen::VectorXf::Zero(static_cast<Eigen::Index>(data_.inputs[i].bins()));
      for (const std::uint32_t start : data_.starts) ++shares[data_.bins_of(start)[i]];
      embeddings_.emplace_back(data_.inputs[i].is_ordered(), shares / shares.sum(), random_);
    }
    for (Eigen::Index action = 0; action < go_on_; ++action) {
      const auto share = static_cast<float>(data_.cases[action]) / starts_;
      output_.bias.value(action) = share > 0 ? std::log(share) : impossible;
    }
    if (data_.holds.empty()) output_.bias.value(go_on_) = impossible;
  }

  /// Dropout and sparsity find what matters, but flatten the odds: a trainer's rare, sharp reactions come out too
  /// seldom. From here on, the later layers alone are refitted without them, held near where they stand,
  /// and each hold counts for those that were not dealt.
  void begin_calibration() {
    calibrating_ = true;
    if (holds_dealt_ == 0) return;
    hold_weight_ = static_cast<float>(data_.holds_in_all / starts_ * (batch - holds_dealt_) / holds_dealt_);
    output_.bias.value(go_on_) += std::log(hold_weight_);
    for (Dense* layer : {&hidden_, &output_}) layer->weights.anchor = layer->weights.value;
  }

  /// Learns from one batch.
  void step(float rate) {
    for (int j = 0; j < batch; ++j) dealt_[j] = (j < holds_dealt_ ? hold_deck_ : start_deck_).deal(random_);
    forward();
    to_gradient();
    // Both are measured against a batch's noise, which falls with its starts.
    const float boost = std::sqrt(static_cast<float>(batch - holds_dealt_) / (batch - holds_in_batch));
    const float decay = boost * (calibrating_ ? calibration_decay : weight_decay) / starts_;
    back_.noalias() = output_.weights.value.transpose() * logits_;
    output_.step(second_, logits_, rate, decay);
    inner_ = (inner_.array() > 0).select(back_, 0);
    if (!calibrating_) back_.noalias() += hidden_.weights.value.transpose() * inner_;
    hidden_.step(first_, inner_, rate, decay);
    if (calibrating_) return;

    back_ = (first_.array() > 0).select(back_, 0);
    bias_.gradient = back_.rowwise().sum();
    bias_.step(rate, 0);
    for (int j = 0; j < batch; ++j) {
      const Column gradient = back_.col(j);
      const auto bins = data_.bins_of(dealt_[j]);
      for (std::size_t i = 0; i < bins.size(); ++i) embeddings_[i].add_gradient(bins[i], gradient);
    }
    for (Embedding& embedding : embeddings_)
      embedding.step(rate, decay, std::min(most_pull, boost * sparsity / std::sqrt(starts_)));
  }

  void keep_best_inputs() {
    std::vector<std::size_t> kept = by_importance();
    kept.resize(std::min(kept.size(), Ranker::most_inputs));
    std::ranges::sort(kept);
    data_.keep_inputs(kept);
    std::vector<Embedding> left;
    left.reserve(kept.size());
    for (const std::size_t i : kept) left.push_back(std::move(embeddings_[i]));
    embeddings_ = std::move(left);
  }

  /// Its inputs are in the order of their importance.
  Ranker finish() {
    Ranker ranker{.hidden = hidden_.flat(width), .output = output_.flat(Ranker::padded(go_on_))};
    for (const std::size_t i : by_importance()) {
      const Columns& table = embeddings_[i].table();
      ranker.inputs.push_back(data_.inputs[i]);
      ranker.table.insert(ranker.table.end(), table.data(), table.data() + table.size());
    }
    ranker.table.insert(ranker.table.end(), bias_.value.begin(), bias_.value.end());
    return ranker;
  }

  /// Only once calibration has begun.
  Foresight foresee() {
    Foresight foresight;
    const std::size_t examples = data_.examples.size();
    const std::size_t stride = data_.starts.size() * data_.cases.size() / most_choices + 1;
    std::size_t starts = 0;
    for (std::size_t first = 0; first < examples; first += batch) {
      for (std::size_t j = 0; j < batch; ++j) dealt_[j] = static_cast<std::uint32_t>(std::min(first + j, examples - 1));
      forward();
      for (int j = 0; j < batch && first + j < examples; ++j) {
        to_shares(j);
        const auto actions = logits_.col(j).head(go_on_);
        const float starting = actions.sum();
        foresight.starting.push_back(std::min(starting, 1.0F));
        if (data_.examples[first + j].answer >= go_on_ || starts++ % stride != 0) continue;
        foresight.choosers.push_back(dealt_[j]);
        for (const float share : actions) foresight.choices.push_back(share / starting);
      }
    }
    return foresight;
  }

 private:
  std::vector<std::size_t> by_importance() const {
    std::vector<std::size_t> order(embeddings_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return embeddings_[i].importance(); });
    return order;
  }

  void forward() {
    for (int j = 0; j < batch; ++j) {
      Column sum = bias_.value;
      const auto bins = data_.bins_of(dealt_[j]);
      for (std::size_t i = 0; i < bins.size(); ++i) sum += embeddings_[i].table().col(bins[i]);
      first_.col(j) = sum.cwiseMax(0);
    }
    if (!calibrating_) drop_units();
    hidden_.forward(first_, inner_);
    second_ = first_ + inner_.cwiseMax(0);
    output_.forward(second_, logits_);
  }

  void drop_units() {
    const std::array<float, 2> scales{0, 256.0F / static_cast<float>(256 - dropped_of_256)};
    for (Eigen::Index i = 0; i < first_.size();) {
      for (std::uint64_t bits = random_.next(), left = 8; left > 0; --left, bits >>= 8)
        first_(i++) *= scales[(bits & 0xff) < dropped_of_256 ? 0 : 1];
    }
  }

  /// Replaces one example's logits by probabilities.
  void to_shares(int j) {
    auto odds = logits_.col(j).array();
    if (const auto barred = data_.examples[dealt_[j]].barred; barred != RankerExamples::none) odds[barred] = impossible;
    odds = (odds - odds.maxCoeff()).max(-20).exp();
    odds /= odds.sum();
  }

  /// Replaces the logits by the gradient of the log-loss.
  void to_gradient() {
    for (int j = 0; j < batch; ++j) {
      const RankerExamples::Example example = data_.examples[dealt_[j]];
      auto odds = logits_.col(j).array();
      to_shares(j);
      if (example.answer != RankerExamples::none) {
        odds[example.answer] -= 1;
      } else {
        odds.head(go_on_) *= 1 - 1 / odds.head(go_on_).sum();
      }
    }
    logits_.leftCols(holds_dealt_) *= hold_weight_;
    for (Eigen::Index action = 0; action < go_on_; ++action) {
      if (data_.cases[action] == 0) logits_.row(action).setZero();
    }
  }

  RankerExamples data_;
  Random random_;
  Eigen::Index go_on_;
  float starts_ = static_cast<float>(data_.starts.size());
  int holds_dealt_ = data_.holds.empty() ? 0 : holds_in_batch;
  float hold_weight_ = 1;
  bool calibrating_ = false;
  Deck start_deck_{data_.starts};
  Deck hold_deck_{data_.holds};

  std::vector<Embedding> embeddings_;
  Weights<Column> bias_{Column::Zero()};
  Dense hidden_;
  Dense output_;

  std::array<std::uint32_t, batch> dealt_{};
  Matrix first_{width, batch};
  Matrix inner_;
  Matrix second_;
  Matrix logits_;
  Matrix back_;
};

/// Rises quickly, and then falls to a twentieth.
float schedule(std::size_t step, std::size_t steps) {
  return std::min(1.0F, static_cast<float>(step + 1) / 30) *
         (1 - 0.95F * static_cast<float>(step) / static_cast<float>(steps));
}

}  // namespace

Ranker train_ranker(const ActingGraph& graph, const Progress& progress) {
  const std::size_t cases = graph.cases().size();
  // In real time, most of a batch is frames of going on.
  const std::size_t cases_per_step = graph.schema().turn_based() ? 20 : 10;
  const std::size_t steps = std::max(std::clamp<std::size_t>(cases * 3 / 5, 800, 2000),
                                     std::min<std::size_t>(cases / cases_per_step, 20'000));
  const std::size_t calibration_steps = steps / 2;
  const RankerExamples examples(graph);
  Training training(examples);
  for (std::size_t step = 0; step < steps + calibration_steps; ++step) {
    if (step == steps * 3 / 10) training.keep_best_inputs();
    if (step == steps) training.begin_calibration();
    training.step(step < steps ? learning_rate * schedule(step, steps)
                               : calibration_rate * schedule(step - steps, calibration_steps));
    if (progress && step % 50 == 0)
      progress(static_cast<double>(step) / static_cast<double>(steps + calibration_steps));
  }
  Ranker ranker = training.finish();
  ranker.corrections = fit_corrections(examples, training.foresee());
  return ranker;
}

}  // namespace understudy
