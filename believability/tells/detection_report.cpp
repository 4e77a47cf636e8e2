#include "believability/tells/detection_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "believability/tells/phrasing.hpp"
#include "report/bar_plot.hpp"
#include "report/interval_plot.hpp"
#include "report/markup.hpp"
#include "report/roc_plot.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_shown_echoes = 8;
constexpr std::size_t most_shown_suspects = 12;
constexpr std::size_t score_bins = 12;

std::string_view passage_noun(const Corpus& corpus) { return corpus.window ? "window" : "track"; }

Drawing chart_drawing(const Corpus& corpus, const TellChart& chart) {
  BarPlot plot{.title = chart.title,
               .axis_name = chart.axis_name,
               .series = {{{without_isolates(side_name(corpus, CorpusSide::suspect)), palette::vermilion},
                           {without_isolates(side_name(corpus, CorpusSide::reference)), palette::blue}}},
               .end_label = chart.end_label};
  for (const TellChart::Bar& bar : chart.bars)
    plot.pairs.push_back({bar.label, {bar.shares[1], bar.shares[0]}, bar.marked});
  return draw(plot);
}

std::string side_summary(const Corpus& corpus, CorpusSide side) {
  const std::vector<Player> players = corpus.players(side);
  if (players.empty()) return "nobody";
  std::vector<std::string> names;
  names.reserve(players.size());
  for (const Player& player : players) names.push_back(isolated(player.name));
  return fmt::format("{}, in {} from {}", listed(names, "and", 4),
                     counted(corpus.passages_of(side), passage_noun(corpus)),
                     counted(corpus.matches_of(side), "match", "matches"));
}

TellChart scores_chart(const Corpus& corpus, const Detection& detection) {
  const auto [least, most] = std::ranges::minmax(detection.scores);
  const double step = tick_step(std::max(most - least, 1e-3), score_bins);
  const double first = std::floor(least / step);
  const auto label = [&](std::size_t i) { return fmt::format("{:g}", (first + static_cast<double>(i)) * step + 0.0); };
  TellChart chart{.title = fmt::format("Share of {}s", passage_noun(corpus)),
                  .axis_name = "score: higher is more suspect"};
  chart.bars.resize(static_cast<std::size_t>(std::floor(most / step) - first) + 1);
  for (std::size_t i = 0; i < chart.bars.size(); ++i) chart.bars[i].label = label(i);
  chart.end_label = label(chart.bars.size());
  const std::array totals{corpus.passages_of(CorpusSide::reference), corpus.passages_of(CorpusSide::suspect)};
  for (std::size_t i = 0; i < corpus.passages.size(); ++i) {
    const auto side = static_cast<std::size_t>(corpus.side(corpus.passages[i]));
    auto& share = chart.bars[static_cast<std::size_t>(std::floor(detection.scores[i] / step) - first)].shares[side];
    share = share.value_or(0) + 1 / static_cast<double>(totals[side]);
  }
  return chart;
}

Figure scores_figure(const Corpus& corpus, const Detection& detection) {
  RocPlot curve{.hits_name = "suspects caught", .false_alarms_name = "reference wrongly accused"};
  for (std::size_t i = 0; i < corpus.passages.size(); ++i)
    (corpus.side(corpus.passages[i]) == CorpusSide::suspect ? curve.positives : curve.negatives)
        .push_back(detection.scores[i]);
  return {{chart_drawing(corpus, scores_chart(corpus, detection)), draw(curve)},
          fmt::format(
              "Each {} is scored by a classifier that learned from other matches. The less the two sides overlap, the "
              "further the curve bows away from the dashed line of chance.",
              passage_noun(corpus))};
}

Figure auc_figure(const Corpus& corpus, const Detection& detection, const AucEstimate& estimate) {
  IntervalPlot plot{.axis = {std::min(0.4, std::floor(estimate.low * 10) / 10), 1}, .axis_name = "AUC", .line = 0.5};
  const Symbol symbol{Shape::square, palette::vermilion};
  plot.rows.push_back({.label = without_isolates(side_name(corpus, CorpusSide::suspect)),
                       .symbol = symbol,
                       .value = estimate.auc,
                       .outer = {{estimate.low, estimate.high}},
                       .note = fmt::format("{:.3f}", estimate.auc)});
  const std::vector<Player> suspects = corpus.players(CorpusSide::suspect);
  if (suspects.size() > 1 && suspects.size() <= most_shown_suspects) {
    for (const Player& suspect : suspects) {
      const double own = auc_of(corpus, detection, suspect);
      plot.rows.push_back(
          {.label = suspect.name, .symbol = symbol, .value = own, .note = fmt::format("{:.3f}", own), .minor = true});
    }
  }
  return {{draw(plot)},
          fmt::format("The AUC is the chance that a suspect's {0} scores higher than a {0} of the reference: 0.5 is a "
                      "coin toss, and 1 is always caught. Its 95% interval is resampled by {1}.",
                      passage_noun(corpus), corpus.by_player ? "player" : "match")};
}

Section verdict_section(const Corpus& corpus, const Detection& detection, std::span<const std::string> warnings) {
  Section section;
  std::string lead = fmt::format("Too little data for a verdict: {}.", detection.shortage);
  if (const auto& estimate = detection.estimate) {
    lead = fmt::format("{} The AUC is {:.3f}, with a 95% interval of {:.3f} to {:.3f}.",
                       sentence_of(verdict_of(detection)), estimate->auc, estimate->low, estimate->high);
  }
  section.blocks.emplace_back(Paragraph{lead, Paragraph::Tone::lead});
  const auto scripted = [](const Recording& recording) { return recording.player.kind == Kind::scripted; };
  if (std::ranges::any_of(corpus.recordings, scripted)) {
    section.blocks.emplace_back(
        Paragraph{"Some of this play is by scripted stand-ins, not by people.", Paragraph::Tone::notice});
  }
  for (const std::string& warning : warnings)
    section.blocks.emplace_back(Paragraph{"Warning: " + warning + '.', Paragraph::Tone::notice});
  Bullets facts{{"Suspect: " + side_summary(corpus, CorpusSide::suspect) + '.',
                 "Reference: " + side_summary(corpus, CorpusSide::reference) + '.'}};
  if (!corpus.left_out.empty()) facts.items.push_back("Left out: " + listed(corpus.left_out) + '.');
  section.blocks.emplace_back(std::move(facts));
  if (detection.estimate) {
    section.blocks.emplace_back(auc_figure(corpus, detection, *detection.estimate));
    section.blocks.emplace_back(scores_figure(corpus, detection));
  }
  return section;
}

Section overview_section(const Tells& tells) {
  Section section{"What gives it away", {}};
  if (tells.ranked.empty()) {
    section.blocks.emplace_back(Paragraph{no_tells_sentence(tells)});
    return section;
  }
  section.blocks.emplace_back(Paragraph{fmt::format(
      "These differ by more than chance allows, out of {} compared. The first figure is the suspect's. “Alone” is "
      "the AUC of that one habit over whole tracks. A cause takes the rank of its strongest consequence, so mend from "
      "the top. In the plots below, shading marks what the tell is about.",
      counted(tells.tested, "habit"))});
  Table table{.columns = {{"Rank", true}, {"Tell"}, {"Alone", true}}};
  for (const Tell& tell : tells.ranked) {
    table.rows.push_back({{std::to_string(table.rows.size() + 1)},
                          {tell.sentence},
                          {.text = fmt::format("{:.2f}", tell.separation), .bar = 2 * tell.separation - 1}});
  }
  section.blocks.emplace_back(std::move(table));
  return section;
}

Table sightings_table(const Corpus& corpus, const Tell& tell, const WatchCommand& watch) {
  Table table{.columns = {{"Player"}, {"When"}, {"Take"}}};
  for (const Sighting& sighting : tell.sightings) {
    const Recording& recording = corpus.recordings[sighting.recording];
    const std::string command = watch(sighting);
    if (!command.empty()) table.columns.back().heading = "To watch it";
    table.columns[1].heading = sighting.done ? "Does it at" : "Does not at";
    table.rows.push_back({{recording.player.name},
                          {frames_phrase(corpus.schema, sighting)},
                          {command.empty() ? recording.file.string() : command}});
  }
  return table;
}

Section tell_section(const Corpus& corpus, const Tell& tell, std::size_t rank, const WatchCommand& watch) {
  Section section{fmt::format("{}. {}", rank, tell.sentence),
                  {tell_figure(corpus, tell), sightings_table(corpus, tell, watch)}};
  if (tell.echoes.empty()) return section;
  Table echoes{.columns = {{"The strongest first"}},
               .folded_as = "It accounts for " + counted(tell.echoes.size(), "other difference")};
  for (std::size_t i = 0; i < std::min(tell.echoes.size(), most_shown_echoes); ++i)
    echoes.rows.push_back({{tell.echoes[i]}});
  if (tell.echoes.size() > most_shown_echoes)
    echoes.rows.push_back({{fmt::format("and {} more", tell.echoes.size() - most_shown_echoes)}});
  section.blocks.emplace_back(std::move(echoes));
  return section;
}

}  // namespace

std::string frames_phrase(const Schema& schema, const Sighting& sighting) {
  const std::string_view noun = schema.turn_based() ? "turn" : "frame";
  if (sighting.first == sighting.last) return fmt::format("{} {}", noun, sighting.first);
  return fmt::format("{}s {} to {}", noun, sighting.first, sighting.last);
}

std::string no_tells_sentence(const Tells& tells) {
  if (tells.tested == 0) return "There is too little play to look for tells.";
  return fmt::format("No tells: none of the {} compared differs by more than chance allows in this much play.",
                     counted(tells.tested, "habit"));
}

Figure tell_figure(const Corpus& corpus, const Tell& tell) {
  const std::string_view frame = corpus.schema.turn_based() ? "turn" : "frame";
  const auto count = [&](CorpusSide side, const HabitRate& rate) {
    return fmt::format("{} of {} for {}", fmt::group_digits(rate.times),
                       counted(rate.of, tell.topic == TellTopic::place ? frame : "occasion"), side_name(corpus, side));
  };
  return {
      {chart_drawing(corpus, tell.setting), chart_drawing(corpus, tell.spread)},
      fmt::format("{}; {}.", count(CorpusSide::suspect, tell.suspect), count(CorpusSide::reference, tell.reference))};
}

Page detection_report(const Corpus& corpus, const Detection& detection, std::span<const std::string> warnings,
                      const Tells& tells, const WatchCommand& watch) {
  Page page{.title = fmt::format("Can {} be told from {}?", side_name(corpus, CorpusSide::suspect),
                                 side_name(corpus, CorpusSide::reference)),
            .subtitle = "Judged on whole tracks"};
  if (corpus.window) {
    page.subtitle =
        fmt::format("Judged on windows of {:g} {}", *corpus.window, corpus.schema.turn_based() ? "turns" : "seconds");
  }
  if (corpus.schema.game != imported_game) page.subtitle += " of " + corpus.schema.game;
  page.sections = {verdict_section(corpus, detection, warnings), overview_section(tells)};
  for (std::size_t i = 0; i < tells.ranked.size(); ++i)
    page.sections.push_back(tell_section(corpus, tells.ranked[i], i + 1, watch));
  return page;
}

}  // namespace understudy
