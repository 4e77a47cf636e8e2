#include "tests/fuzz/targets/rehearsal.hpp"

#include <algorithm>
#include <numeric>

#include "replay/clone.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace understudy::fuzz {
namespace {

void act_once(Clone& clone, const ActingGraph& played, Situation situation) {
  const Schema& schema = played.schema();
  const auto is_probability = [](double p) { return p >= 0 && p <= 1 + 1e-9; };
  std::vector<double> chances(schema.actions.size());
  clone.action_probabilities(situation, chances);
  require(std::ranges::all_of(chances, is_probability) &&
              std::abs(std::accumulate(chances.begin(), chances.end(), 0.0) - 1) < 1e-6,
          "the actions' probabilities add up to 1");
  require(is_probability(clone.start_probability(situation)), "the chance of a start is a probability");
  require(!clone.explain(situation).candidates.empty(), "an explanation has a candidate");

  const Decision decision = clone.act(situation);
  require(decision.case_index < played.cases().size() && played.cases()[decision.case_index].action == decision.action,
          "a clone plays a recorded case");
  const auto is_in_range = [](std::int32_t value, const Control& control) {
    return value >= control.low && value <= control.high;
  };
  require(std::ranges::equal(decision.controls, schema.controls, is_in_range), "a clone's controls are in range");
}

}  // namespace

void rehearse(const CloneFile& file) {
  constexpr std::size_t recorded_frames = 12;
  const CaseIndex index(file.graph, file.chain);
  Clone clone(index, 1);
  const Track& track = file.graph.sources()[file.graph.cases().front().source].track;
  for (std::size_t i = 0; i < std::min(track.size(), recorded_frames); ++i)
    act_once(clone, file.graph, track.situation(i));
  for (const double odd : {unknown, 0.0, -1.0, 1e300, -1e300})
    act_once(clone, file.graph, std::vector<double>(index.schema().attributes.size(), odd));
}

}  // namespace understudy::fuzz
