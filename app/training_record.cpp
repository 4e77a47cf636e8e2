#include "app/training_record.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "believability/experiment/statistics.hpp"
#include "believability/style/similarity.hpp"

namespace understudy {
namespace {

Json json_of(const Form& form) {
  return {{"games", form.games},          {"wins", form.wins},
          {"win_rate", form.win_rate()},  {"low", form.interval().low},
          {"high", form.interval().high}, {"similarity", form.similarity ? Json(*form.similarity) : Json()}};
}

LinePlot::Span percent_interval(const Form& form) { return {100 * form.interval().low, 100 * form.interval().high}; }

std::optional<LinePlot::Aside> wins_aside(const std::optional<Form>& form, const char* label) {
  if (!form) return std::nullopt;
  const double percent = 100 * form->win_rate();
  return LinePlot::Aside{label, fmt::format("{:.0f}%", percent), percent, percent_interval(*form)};
}

std::optional<LinePlot::Aside> similarity_aside(const std::optional<Form>& form, const char* label) {
  if (!form || !form->similarity) return std::nullopt;
  return LinePlot::Aside{label, fmt::format("{:.3f}", *form->similarity), *form->similarity};
}

/// Shows at least the top fifth of the scale, so that a change of no account looks like one.
LinePlot::Span similarity_axis(const LinePlot::Panel& panel) {
  double least = 0.8;
  for (const LinePlot::Point& point : panel.points) least = std::min(least, point.y);
  if (panel.before) least = std::min(least, panel.before->y);
  if (panel.after) least = std::min(least, panel.after->y);
  return {std::floor(least * 10) / 10, 1};
}

}  // namespace

LinePlot::Span Form::interval() const {
  const auto [low, high] = experiment::Proportion{wins, games}.interval();
  return {low, high};
}

FormCounter::FormCounter(const ActingGraph& graph) {
  for (const Source& source : graph.sources()) {
    Take take{.tracks = {source.track}};
    take.tracks.front().player.name = "trainer";
    trainers_.add(take);
  }
  all_ = trainers_;
}

void FormCounter::add(Bout&& bout) {
  ++form_.games;
  form_.wins += bout.won ? 1 : 0;
  Take take;
  take.tracks.push_back(std::move(bout.starts));
  all_.add(take);
}

Form FormCounter::finish() {
  const Similarities similarities(std::exchange(all_, trainers_).finish(), Measure::cosine);
  if (similarities.size() == 2) form_.similarity = similarities(1, 0);
  return std::exchange(form_, {});
}

Json json_of(const TrainingRecord& record) {
  Json stretches = Json::array();
  for (const Form& form : record.stretches) stretches.push_back(json_of(form));
  return {{"before", record.before ? json_of(*record.before) : Json()},
          {"after", record.after ? json_of(*record.after) : Json()},
          {"training", stretches}};
}

Drawing plot_of(const TrainingRecord& record, std::string title, std::optional<double> target_win_rate) {
  LinePlot::Panel wins{.title = "Win rate, with 95% intervals",
                       .axis = {0, 100},
                       .unit = "%",
                       .symbol = {.colour = palette::blue},
                       .before = wins_aside(record.before, "Before"),
                       .after = wins_aside(record.after, "After"),
                       .line_name = "Target"};
  if (target_win_rate) wins.line = 100 * *target_win_rate;
  LinePlot::Panel style{.title = "Similarity to the trainer (cosine of action pairs)",
                        .decimals = 2,
                        .symbol = {.shape = Shape::square, .colour = palette::vermilion},
                        .before = similarity_aside(record.before, "Before"),
                        .after = similarity_aside(record.after, "After")};
  double games = 0;
  for (const Form& form : record.stretches) {
    const double middle = games + static_cast<double>(form.games) / 2;
    games += static_cast<double>(form.games);
    wins.points.push_back({middle, 100 * form.win_rate(), percent_interval(form)});
    if (form.similarity) style.points.push_back({middle, *form.similarity});
  }
  style.axis = similarity_axis(style);

  std::string caption =
      fmt::format("Each point is about {}.", counted(record.stretches.front().games, "match", "matches"));
  if (record.after) {
    caption += fmt::format(" Before and after are {} each, which it did not learn from.",
                           counted(record.after->games, "test match", "test matches"));
  }
  return draw(LinePlot{std::move(title), caption, "Matches of training", games, {wins, style}});
}

}  // namespace understudy
