#include "tests/support/tracks.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace understudy::test {

Schema toy_schema() {
  return {.game = "toy",
          .role = "player",
          .attributes = {{.name = "distance"}, {"foe", Attribute::Type::category, {"calm", "punching"}}},
          .actions = {"idle", "block", "jab"},
          .controls = {{"key", 0, 9}}};
}

Track toy_track(std::string_view actions, const std::vector<double>& distances) {
  Track track{{"ana", Kind::scripted}, toy_schema()};
  const std::string letters = lower_case(actions);
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const auto action = static_cast<ActionId>(std::string_view("ibj").find(letters[i]));
    const std::array<double, 2> situation{i < distances.size() ? distances[i] : static_cast<double>(i), 0};
    const std::array<std::int32_t, 1> controls{action};
    const bool starts = i == 0 || letters[i] != letters[i - 1] || letters[i] != actions[i];
    track.append({static_cast<std::int64_t>(i), situation, controls, action, 1, starts});
  }
  return track;
}

Take toy_take() {
  Take take{.match = "first bout",
            .tracks = {toy_track("iiijJjbbii", {0.5, unknown, -3, 1e300}), toy_track("bbbbbiiijj")},
            .setup = Setup{3, 0xfedcba9876543210, {{"rounds", "2"}}},
            .checkpoints = {{5, 111}, {10, 222}},
            .outcome = Outcome{1, "on points"},
            .notes = {{"place", "lab"}}};
  take.tracks[1].player = {"bo", Kind::bot};
  return take;
}

ActingGraph graph_of(const std::vector<Track>& tracks) {
  ActingGraph graph(tracks.at(0).schema);
  for (const Track& track : tracks) graph.learn(std::to_string(graph.sources().size()), track);
  return graph;
}

bool same_track(const Track& a, const Track& b) {
  const auto same_value = [](double x, double y) {
    return is_unknown(x) ? is_unknown(y) : x == y && std::signbit(x) == std::signbit(y);
  };
  return a.player == b.player && a.schema == b.schema && a.numbers == b.numbers && a.controls == b.controls &&
         a.actions == b.actions && a.rewards == b.rewards && a.starts == b.starts &&
         std::ranges::equal(a.situations, b.situations, same_value);
}

}  // namespace understudy::test
