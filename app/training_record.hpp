#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/practice.hpp"
#include "app/console.hpp"
#include "believability/style/profiles.hpp"
#include "report/line_plot.hpp"

namespace understudy {

/// How a clone did over some matches.
struct Form {
  std::size_t games = 0;
  std::size_t wins = 0;
  std::optional<double> similarity;  ///< The cosine to the play that it learned from; none if either has no pair.

  double win_rate() const { return static_cast<double>(wins) / static_cast<double>(games); }
  /// Wilson's, at 95%.
  LinePlot::Span interval() const;
};

/// Adds up a clone's matches into a Form.
class FormCounter {
 public:
  explicit FormCounter(const ActingGraph& graph);

  void add(Bout&& bout);
  std::size_t games() const { return form_.games; }
  /// Of the matches since the last call.
  Form finish();

 private:
  ProfileCounter trainers_{Unit::player};
  ProfileCounter all_{Unit::player};
  Form form_;
};

/// What `reinforce` measured.
struct TrainingRecord {
  std::optional<Form> before;   ///< In test matches, which it does not learn from.
  std::vector<Form> stretches;  ///< Of the training, in order.
  std::optional<Form> after;    ///< In test matches of the same seeds.
};

Json json_of(const TrainingRecord& record);
Drawing plot_of(const TrainingRecord& record, std::string title, std::optional<double> target_win_rate);

}  // namespace understudy
