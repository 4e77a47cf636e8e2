#include "replay/ranker.hpp"

#include <atomic>
#include <cstdlib>

#include "replay/clone_file.hpp"
#include "replay/derive.hpp"
#include "tests/replay/chains.hpp"
#include "tests/support/catch.hpp"

namespace {
std::atomic<std::size_t> allocations;
}

// The sanitizers bring their own.
#ifndef UNDERSTUDY_SANITIZED
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

namespace understudy {
namespace {

using test::block;
using test::idle;
using test::jab;

/// Turn by turn, jabs if just one of "near" and "punching" holds, and else blocks. Neither attribute says anything
/// alone, so adding one level at a time cannot find this. It idles once.
ActingGraph either_or() {
  Random random(1);
  Track track = test::toy_track("");
  track.schema.fps = 0;
  for (std::int64_t turn = 0; turn < 1200; ++turn) {
    const std::array situation{double(random.between(0, 9)), double(random.between(0, 1))};
    const ActionId action = turn == 600 ? idle : (situation[0] < 5) != (situation[1] == 1) ? jab : block;
    track.append({turn, situation, std::array<std::int32_t, 1>{action}, action});
  }
  return test::graph_of({track});
}

std::vector<double> after_some_turns(const CaseIndex& index, double distance, double foe) {
  Clone clone(index, 0);
  for (const ActionId action : {jab, block, block, jab}) clone.follow(std::array{4.0, 0.0}, action, true);
  std::vector<double> probabilities(3);
  clone.action_probabilities(std::array{distance, foe}, probabilities);
  return probabilities;
}

TEST_CASE("a ranker learns what two attributes mean together, and keeps a rare action possible") {
  const ActingGraph graph = either_or();
  const Chain chain = derive_chain(graph);
  REQUIRE(chain.ranked);
  const CaseIndex index(graph, chain);
  CHECK(after_some_turns(index, 1, 0)[jab] > 0.8);
  CHECK(after_some_turns(index, 8, 1)[jab] > 0.8);
  CHECK(after_some_turns(index, 1, 1)[block] > 0.8);
  CHECK(after_some_turns(index, 8, 0)[block] > 0.8);
  CHECK(after_some_turns(index, 8, 0)[idle] > 0);
  for (const double strange : {unknown, -1e300, 1e300}) {
    const std::vector<double> shares = after_some_turns(index, strange, strange);
    CHECK(shares[0] + shares[1] + shares[2] == Approx(1));
  }

  // Play draws from what is scored.
  const std::array situation{4.5, unknown};
  double jabs = 0;
  for (std::uint64_t seed = 0; seed < 10'000; ++seed) jabs += Clone(index, seed).act(situation).action == jab;
  CHECK(jabs / 10'000 == Approx(test::first_probabilities(index, 4.5, unknown)[jab]).margin(0.02));

  const test::TempDir folder;
  save_clone({either_or(), chain}, folder / "a.graph");
  const CloneFile loaded = load_clone(folder / "a.graph");
  CHECK(after_some_turns(CaseIndex(loaded.graph, loaded.chain), 1, 0) == after_some_turns(index, 1, 0));
}

TEST_CASE("a ranker of little play does not blur a rule that the levels have right") {
  Random random(2);
  Track track = test::toy_track("");
  track.schema.fps = 0;
  const std::int64_t turns = GENERATE(160, 320);
  for (std::int64_t turn = 0; turn < turns; ++turn) {
    const std::array situation{double(random.between(0, 9)), double(random.chance(1, 3))};
    const ActionId action = situation[1] == 1 ? block : random.chance(1, 2) ? jab : idle;
    track.append({turn, situation, std::array<std::int32_t, 1>{action}, action});
  }
  const ActingGraph graph = test::graph_of({track});
  const CaseIndex index(graph, derive_chain(graph));
  CHECK(after_some_turns(index, 2, 0)[block] < 0.03);
  CHECK(after_some_turns(index, 2, 1)[block] > 0.95);
}

TEST_CASE("a graph with a ranker, stored by format version 1, opens and ranks as it did") {
  const CloneFile stored = load_clone(test::source_dir() / "tests/samples/v1-ranked.graph");
  REQUIRE(stored.chain.ranked);
  CHECK(stored.graph.cases().size() == 200);
  // Its only level ignores everything, so that the ranker alone knows that jabs answer a near foe.
  const CaseIndex index(stored.graph, stored.chain);
  const ActionId near = *find_action(stored.graph.schema(), "jab");
  std::vector<double> probabilities(2);
  Clone(index, 0).action_probabilities(std::array{1.0}, probabilities);
  CHECK(probabilities[near] == Approx(0.747).margin(0.001));
  Clone(index, 0).action_probabilities(std::array{8.0}, probabilities);
  CHECK(probabilities[near] == Approx(0.240).margin(0.001));
}

TEST_CASE("under a designer's chain, a ranker chooses only among what the levels admit") {
  const ActingGraph graph = test::graph_of({test::toy_track("jbjbiji", {1, 1, 1, 1, 9, 1, 9})});
  const Chain chain = derive_chain(graph, test::chain_from("ranker = true\n[[level]]\nonly = ['distance']"));
  REQUIRE_FALSE(chain.ranker.empty());
  const CaseIndex index(graph, chain);
  CHECK(test::first_probabilities(index, 1)[idle] == 0);
  CHECK(test::first_probabilities(index, 9)[idle] == 1);

#ifndef UNDERSTUDY_SANITIZED
  Clone clone(index, 1);
  const std::size_t before = allocations;
  std::size_t starts = 0;
  for (int frame = 0; frame < 1000; ++frame) starts += clone.act(std::array{double(frame % 10), 0.0}).starts;
  const std::size_t made = allocations - before;
  CHECK(before > 0);
  CHECK(starts > 10);
  CHECK(made == 0);
#endif
}

TEST_CASE("a ranker's layers give what they give by hand") {
  Ranker ranker{.inputs = {RankerInput({}, test::toy_schema(), {1, 2})},
                .table = std::vector<float>(4 * 64),
                .hidden = std::vector<float>(65 * 64),
                .output = std::vector<float>(65 * 8)};
  ranker.table[2 * 64 + 40] = 3;     // The higher bin turns unit 40 on...
  ranker.table[3 * 64 + 40] = -1;    // ...less its bias: 2.
  ranker.hidden[40 * 64 + 5] = 0.5;  // That gives unit 5 of the second layer 1, while unit 40 passes through.
  ranker.output[5 * 8 + jab] = 7;
  ranker.output[40 * 8 + jab] = -2;
  ranker.output[64 * 8 + jab] = 0.25;
  const auto logit_at = [&](double distance) {
    Ranker::Logits logits;
    ranker.rank(std::array{distance}, std::array<std::uint16_t, 1>{0}, logits);
    return logits[jab];
  };
  CHECK(logit_at(2) == 7 - 4 + 0.25);
  CHECK(logit_at(1) == 0.25);
  CHECK(logit_at(unknown) == 0.25);

  CHECK(unpack_ranker(pack_ranker(ranker), test::toy_schema()).table == ranker.table);
  ranker.table.pop_back();
  CHECK_THROWS_WITH(unpack_ranker(pack_ranker(ranker), test::toy_schema()), contains("does not fit"));
}

}  // namespace
}  // namespace understudy
