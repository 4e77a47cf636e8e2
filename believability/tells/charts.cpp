#include "believability/tells/charts.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "believability/tells/phrasing.hpp"
#include "report/markup.hpp"
#include "report/svg.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_named_bars = 7;

TellChart::Bar bar_of(std::string label, const std::array<HabitRate, 2>& rates, bool marked) {
  TellChart::Bar bar{.label = std::move(label), .marked = marked};
  for (const std::size_t side : {0U, 1U}) {
    if (rates[side].of > 0) bar.shares[side] = rates[side].share();
  }
  return bar;
}

AnswerCounts counts_for(const Timeline& timeline, const HabitQuestion& question) {
  std::vector<Occasion> occasions;
  find_occasions(timeline, question, occasions);
  return AnswerCounts(occasions);
}

const std::string& action_label(const Timeline& timeline, std::size_t action) {
  static const std::string any = "an action";
  return action == any_action ? any : timeline.corpus.schema.actions[timeline.actions[action]];
}

/// Keeps the marked bar and the first of the others.
void keep_first_bars(std::vector<TellChart::Bar>& bars) {
  std::ranges::stable_partition(bars, &TellChart::Bar::marked);
  bars.resize(std::min(bars.size(), most_named_bars));
}

TellChart actions_chart(const Timeline& timeline, const Contrast& contrast, const AnswerCounts& counts) {
  TellChart chart{.title = "Share of choices"};
  if (contrast.question->topic == TellTopic::sequence)
    chart.title = "What follows " + action_label(timeline, contrast.question->action);
  for (std::size_t action = 0; action < timeline.actions.size(); ++action) {
    chart.bars.push_back(
        bar_of(action_label(timeline, action), counts.rates(timeline.corpus, action), action == contrast.answer));
  }
  std::ranges::stable_sort(chart.bars, std::greater(), [](const TellChart::Bar& bar) {
    return bar.shares[0].value_or(0) + bar.shares[1].value_or(0);
  });
  keep_first_bars(chart.bars);
  return chart;
}

TellChart holds_chart(const Timeline& timeline, const Contrast& contrast) {
  HabitQuestion question{.topic = TellTopic::hold, .action = contrast.question->action};
  std::vector<std::uint32_t> ends = hold_limits(timeline.corpus.schema.fps);
  HoldRange told{0, 0};
  if (contrast.question->topic == TellTopic::hold) {
    told = contrast.question->holds[contrast.answer];
    ends.insert(ends.end(), {told.least - 1, told.most});
  }
  ends.push_back(HoldRange::endless);
  std::ranges::sort(ends);
  std::uint32_t reached = 0;
  for (const std::uint32_t end : ends) {
    if (end > reached) question.holds.push_back({reached + 1, end});
    reached = end;
  }
  const AnswerCounts counts = counts_for(timeline, question);
  TellChart chart{.title = fmt::format("How long {} is held", action_label(timeline, question.action)),
                  .axis_name = "frames"};
  for (std::size_t i = 0; i < counts.answers(); ++i) {
    const auto [least, most] = question.holds[i];
    const std::string label = least == most                ? std::to_string(least)
                              : most == HoldRange::endless ? fmt::format("{}+", least)
                                                           : fmt::format("{}–{}", least, most);
    chart.bars.push_back(bar_of(label, counts.rates(timeline.corpus, i), least >= told.least && most <= told.most));
  }
  return chart;
}

TellChart delays_chart(const Timeline& timeline, const Contrast& contrast) {
  HabitQuestion question = *contrast.question;
  TellChart chart{.title = fmt::format("Has started {}", action_label(timeline, contrast.answer)),
                  .axis_name = "frames after " + without_isolates(change_phrase(timeline, question))};
  std::vector<std::uint32_t> delays{0};
  for (const std::uint32_t limit : reaction_limits(timeline.corpus.schema.fps)) {
    if (limit * 3 / 4 > delays.back()) delays.push_back(limit * 3 / 4);
    delays.push_back(limit);
  }
  for (const std::uint32_t delay : delays) {
    question.within = delay;
    chart.bars.push_back(bar_of(std::to_string(delay),
                                counts_for(timeline, question).rates(timeline.corpus, contrast.answer),
                                delay == contrast.question->within));
  }
  return chart;
}

/// For each bin of the attribute, the time spent in it or how often the action is chosen there.
TellChart bins_chart(const Timeline& timeline, const Contrast& contrast) {
  const HabitQuestion& question = *contrast.question;
  const Course& course = timeline.courses[question.attribute];
  const bool is_place = question.topic == TellTopic::place;
  std::vector<std::array<HabitRate, 2>> rates(Scale::no_bin + 1);
  const auto side = [&](std::uint32_t recording) { return static_cast<std::size_t>(timeline.side(recording)); };
  if (is_place) {
    for (const Spell& spell : course.spells) rates[spell.bin][side(spell.recording)].times += spell.length;
    for (auto& both : rates) {
      both[0].of = contrast.reference.of;
      both[1].of = contrast.suspect.of;
    }
  } else {
    for (std::size_t i = 0; i < timeline.all.size(); ++i) {
      HabitRate& rate = rates[course.bins[i]][side(timeline.all[i].recording)];
      ++rate.of;
      if (timeline.all[i].action == contrast.answer) ++rate.times;
    }
  }
  const BinRange told = is_place ? course.scale.ranges()[contrast.answer] : question.range;
  TellChart chart{.title = is_place ? "Share of the time" : "Chooses " + action_label(timeline, contrast.answer),
                  .axis_name = timeline.corpus.schema.attributes[question.attribute].name};
  for (std::size_t i = 0; i < course.scale.bins(); ++i) {
    const auto bin = static_cast<std::uint8_t>(i);
    chart.bars.push_back(bar_of(course.scale.label(bin), rates[bin], told.has(bin)));
  }
  if (course.scale.is_category()) keep_first_bars(chart.bars);
  return chart;
}

}  // namespace

TellChart setting_chart(const Timeline& timeline, const Contrast& contrast, const AnswerCounts& counts) {
  switch (contrast.question->topic) {
    case TellTopic::hold:
    case TellTopic::regularity: return holds_chart(timeline, contrast);
    case TellTopic::situation:
    case TellTopic::place: return bins_chart(timeline, contrast);
    case TellTopic::reaction:
      if (!timeline.corpus.schema.turn_based()) return delays_chart(timeline, contrast);
      break;
    case TellTopic::use:
    case TellTopic::sequence: break;
  }
  return actions_chart(timeline, contrast, counts);
}

TellChart spread_chart(const Timeline& timeline, const Contrast& contrast, const AnswerCounts& counts) {
  const auto percent = [&](std::size_t row) {
    return 100.0 * counts.times(row, contrast.answer) / counts.rows()[row].occasions;
  };
  double highest = 0;
  for (std::size_t row = 0; row < counts.rows().size(); ++row) highest = std::max(highest, percent(row));
  // One stray track must not squeeze both sides into the first bar.
  const double typical = 100 * std::max(contrast.suspect.share(), contrast.reference.share());
  const bool clipped = highest > 3 * typical;
  highest = std::min(highest, 3 * typical);
  const double step = tick_step(highest, 10);
  std::vector<std::array<HabitRate, 2>> rates(
      std::max<std::size_t>(static_cast<std::size_t>(std::ceil(highest / step)), 1));
  for (std::size_t row = 0; row < counts.rows().size(); ++row) {
    const auto side = static_cast<std::size_t>(timeline.side(counts.rows()[row].recording));
    ++rates[std::min(static_cast<std::size_t>(percent(row) / step), rates.size() - 1)][side].times;
    for (auto& both : rates) ++both[side].of;
  }
  TellChart chart{.title = "Share of tracks", .axis_name = "this figure in a single track, in %"};
  for (std::size_t i = 0; i < rates.size(); ++i)
    chart.bars.push_back(bar_of(fmt::format("{:g}", static_cast<double>(i) * step), rates[i], false));
  chart.end_label = clipped ? "more" : fmt::format("{:g}", static_cast<double>(rates.size()) * step);
  return chart;
}

}  // namespace understudy
