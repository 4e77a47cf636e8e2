#include "replay/corrections.hpp"

#include <numeric>
#include <utility>

#include "replay/clone_file.hpp"
#include "replay/correction_fitting.hpp"
#include "replay/derive.hpp"
#include "tests/replay/chains.hpp"
#include "tests/support/catch.hpp"

namespace understudy {
namespace {

using test::block;
using test::idle;
using test::jab;

/// Idles and acts by turns, each for 3 to 60 frames. It jabs or blocks at even odds, but never jabs from 9 away.
ActingGraph bounded_play(int samples) {
  Random random(3);
  Track track = test::toy_track("");
  std::int64_t frame = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const int distance = random.between(0, 9);
    const ActionId action = sample % 2 == 0 ? idle : distance < 9 && random.chance(1, 2) ? jab : block;
    for (int left = random.between(3, 60), first = left; left > 0; --left) {
      const std::array situation{double(left == first ? distance : random.between(0, 9)), 0.0};
      track.append({frame++, situation, std::array<std::int32_t, 1>{action}, action});
    }
  }
  return test::graph_of({track});
}

TEST_CASE("corrections mend what was foreseen wrongly, and leave the rest") {
  const RankerExamples data(bounded_play(1200));
  // Knows who acts next and the mean hold, but neither bound.
  Foresight foresight{.starting = std::vector<float>(data.examples.size(), 1 / 31.5F), .choosers = data.starts};
  for (const std::uint32_t start : data.starts) {
    const float idles = data.examples[start].answer == idle ? 1 : 0;
    foresight.choices.insert(foresight.choices.end(), {idles, (1 - idles) / 2, (1 - idles) / 2});
  }
  const Corrections corrections = fit_corrections(data, foresight);

  // Only @held, the distance and an idle last action are known.
  const auto values_with = [&](double frames, double distance) {
    std::vector<double> values;
    for (const RankerInput& input : corrections.inputs) {
      const Feature feature = input.feature();
      values.push_back(feature == Feature{}                         ? distance
                       : feature.type == Feature::Type::held        ? frames
                       : feature.type == Feature::Type::last_action ? idle
                                                                    : unknown);
    }
    return values;
  };
  std::vector<std::uint16_t> places(corrections.inputs.size());
  std::iota(places.begin(), places.end(), 0);
  CHECK(corrections.of_starting(values_with(2, 4), places) < 0.15);
  // Of holds that last 45 frames, one in 16 ends there: odds of 1 to 15, where 1 to 30.5 were foreseen.
  CHECK(corrections.of_starting(values_with(45, 4), places) == Approx(2).margin(0.6));
  const auto jabs_per_block = [&](double distance) {
    std::array odds{1.0, 1.0, 1.0};
    corrections.correct_choice(values_with(20, distance), places, odds);
    return odds[jab] / odds[block];
  };
  CHECK(jabs_per_block(9) < 0.05);
  CHECK(jabs_per_block(4) == Approx(1).margin(0.15));
}

TEST_CASE("a clone seldom lets go sooner than its trainer ever did") {
  const ActingGraph graph = bounded_play(2100);
  const CaseIndex index(graph, derive_chain(graph));
  Clone clone(index, 1);
  Random random(4);
  double holds = 0;
  double short_ones = 0;
  for (int frame = 0, began = 0; frame < 100'000; ++frame) {
    if (!clone.act(std::array{double(random.between(0, 9)), 0.0}).starts || frame == 0) continue;
    ++holds;
    short_ones += frame - std::exchange(began, frame) < 3 ? 1 : 0;
  }
  CHECK(holds == Approx(100'000 / 31.5).epsilon(0.1));
  CHECK(short_ones / holds < 0.005);
}

TEST_CASE("corrections act in play, survive saving, and are refused if damaged") {
  const ActingGraph graph = test::graph_of({test::toy_track("jbjb", {1, 1, 2, 2})});
  Chain chain = test::chain_from("ranker = true\n[[level]]\nonly = []");
  // A ranker of zeros gives every answer the same odds.
  chain.ranker = {
      .table = std::vector<float>(64), .hidden = std::vector<float>(65 * 64), .output = std::vector<float>(65 * 8)};
  Corrections& corrections = chain.ranker.corrections;
  corrections.inputs = {RankerInput({}, graph.schema(), {1, 2})};
  corrections.timing = {{{0}, {1, 1, 0.25F}}};
  corrections.choice = {{{0}, std::vector<float>(9, 1)}};
  corrections.choice[0].factors[2 * 3 + jab] = 3;

  const test::TempDir folder;
  save_clone({test::graph_of({test::toy_track("jbjb", {1, 1, 2, 2})}), chain}, folder / "a.graph");
  const CloneFile loaded = load_clone(folder / "a.graph");
  const CaseIndex index(loaded.graph, loaded.chain);
  CHECK(test::first_probabilities(index, 1)[jab] == Approx(0.5));
  CHECK(test::first_probabilities(index, 2)[jab] == Approx(0.01 * 0.5 + 0.99 * 0.75));
  Clone clone(index, 0);
  clone.follow(std::array{1.0, 0.0}, jab, true);
  CHECK(clone.start_probability(std::array{1.0, 0.0}) == Approx(2.0 / 3));
  CHECK(clone.start_probability(std::array{2.0, 0.0}) == Approx(0.5 / 1.5));

  const int damage = GENERATE(0, 1, 2);
  if (damage == 0) corrections.choice[0].factors.pop_back();
  if (damage == 1) corrections.timing[0].inputs = {1};
  if (damage == 2) corrections.timing[0].factors[0] = 0;
  CHECK_THROWS_WITH(unpack_corrections(pack_corrections(corrections), graph.schema()), contains("do not fit"));
}

}  // namespace
}  // namespace understudy
