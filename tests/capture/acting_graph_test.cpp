#include "capture/acting_graph.hpp"

#include "capture/graph_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/tracks.hpp"

namespace understudy {
namespace {

/// Goes far -jab-> near -block-> far -jab-> near -idle-> unknown, where it ends.
Track looping_track() { return test::toy_track("jjbjii", {9, 5, 1, 9, 1, unknown}); }

TEST_CASE("equal situations share a node, and equal steps an edge") {
  const ActingGraph graph = test::graph_of({looping_track()});
  CHECK(graph.node_count() == 3);
  CHECK(graph.edge_count() == 3);
  CHECK(graph.situation(0)[0] == 9);
  const auto from_far = graph.edges_from(0);
  REQUIRE(from_far.size() == 1);
  CHECK(from_far[0].action == 2);
  CHECK(graph.situation(from_far[0].to)[0] == 1);
  CHECK(from_far[0].cases == std::vector<std::uint32_t>{0, 2});
  CHECK(graph.edges_from(from_far[0].to).size() == 2);
  CHECK(graph.cases()[0] == Case{.first = 0, .hold = 2, .action = 2, .reward = 2});

  const ActingGraph twice = test::graph_of({looping_track(), looping_track()});
  CHECK(twice.node_count() == 3);
  CHECK(twice.edge_count() == 3);
  CHECK(twice.cases().size() == 8);
}

TEST_CASE("a graph grown live equals one learned afterwards") {
  const Track track = looping_track();
  ActingGraph live(track.schema);
  const std::uint32_t source = live.open("0", track.player);
  std::vector<std::size_t> sizes;
  for (std::size_t i = 0; i < track.size(); ++i) {
    live.observe(source, track.frame(i));
    sizes.push_back(live.cases().size());
  }
  live.close(source);
  CHECK(sizes == std::vector<std::size_t>{0, 0, 1, 2, 3, 3});
  CHECK(std::ranges::equal(live.cases(), test::graph_of({track}).cases()));
  CHECK(live.edge_count() == 3);
}

TEST_CASE("a graph's file keeps its tracks, cases, weights and attachments") {
  const test::TempDir folder;
  ActingGraph graph(test::toy_schema());
  const std::vector<Case> cases{{.first = 0, .hold = 2, .weight = 0.25}, {.first = 3, .hold = 1}};
  graph.restore({"bout", looping_track()}, cases);
  save_graph(graph, {{"note", std::string("a\0b", 3)}}, folder / "a.graph");

  const GraphFile file = load_graph(folder / "a.graph");
  CHECK(file.graph.sources()[0].match == "bout");
  CHECK(test::same_track(file.graph.sources()[0].track, looping_track()));
  CHECK(std::ranges::equal(file.graph.cases(), graph.cases()));
  CHECK(file.graph.cases()[0].weight == 0.25);
  CHECK(file.attachments.at("note").size() == 3);
}

TEST_CASE("a case that is not a sample of its track is refused") {
  ActingGraph graph(test::toy_schema());
  const Case bad = GENERATE(Case{.first = 1, .hold = 1}, Case{.first = 0, .hold = 1}, Case{.first = 0, .hold = 3},
                            Case{.first = 4, .hold = 3}, Case{.first = 0xffffffff, .hold = 2}, Case{.first = 2});
  CHECK_THROWS_WITH(graph.restore({"bout", looping_track()}, {&bad, 1}), contains("not a sample"));
}

}  // namespace
}  // namespace understudy
