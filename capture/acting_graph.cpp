#include "capture/acting_graph.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

#include <boost/graph/adjacency_list.hpp>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace understudy {
namespace {

/// The first frame at which a node's situation was met.
struct Place {
  std::uint32_t source = 0;
  std::uint32_t frame = 0;
};

struct Step {
  ActionId action = 0;
  std::vector<std::uint32_t> cases;
};

/// Makes unknown equal to unknown, and 0 to -0.
std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(is_unknown(value) ? unknown : value + 0.0); }

void check_weight(double weight) {
  if (!(weight > 0 && weight <= max_weight)) throw Error("a case has the weight {}", weight);
}

struct EdgeKey {
  ActingGraph::Node from = 0;
  ActingGraph::Node to = 0;
  ActionId action = 0;

  bool operator==(const EdgeKey&) const = default;
};

struct EdgeKeyHash {
  std::size_t operator()(const EdgeKey& key) const {
    return Hasher().add(key.from).add(key.to).add(key.action).value();
  }
};

}  // namespace

struct ActingGraph::Topology {
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, Place, Step>;

  Node node_at(const ActingGraph& owner, Place place) {
    const Situation situation = owner.sources_[place.source].track.situation(place.frame);
    Hasher hasher;
    for (const double value : situation) hasher.add(bits_of(value));
    for (auto [known, end] = nodes.equal_range(hasher.value()); known != end; ++known) {
      if (std::ranges::equal(situation, owner.situation(known->second), {}, bits_of, bits_of)) return known->second;
    }
    return nodes.emplace(hasher.value(), boost::add_vertex(place, graph))->second;
  }

  Step& step(const EdgeKey& key) {
    const auto [known, is_new] = edges.try_emplace(key);
    if (is_new) known->second = boost::add_edge(key.from, key.to, Step{.action = key.action}, graph).first;
    return graph[known->second];
  }

  Graph graph;
  std::unordered_multimap<std::uint64_t, Node> nodes;
  std::unordered_map<EdgeKey, Graph::edge_descriptor, EdgeKeyHash> edges;
};

ActingGraph::ActingGraph(Schema schema) : schema_(std::move(schema)), topology_(std::make_unique<Topology>()) {}
ActingGraph::ActingGraph(ActingGraph&&) noexcept = default;
ActingGraph& ActingGraph::operator=(ActingGraph&&) noexcept = default;
ActingGraph::~ActingGraph() = default;

void ActingGraph::learn(std::string match, Track track) {
  if (Schema extended = merged(schema_, track.schema); extended != schema_) {
    schema_ = std::move(extended);
    for (Source& source : sources_) source.track = conformed(std::move(source.track), schema_);
  }
  Source source{std::move(match), conformed(std::move(track), schema_)};
  std::vector<Case> cases;
  for (const Sample& sample : samples_of(source.track)) {
    cases.push_back(
        {.first = static_cast<std::uint32_t>(sample.first), .hold = static_cast<std::uint32_t>(sample.hold)});
  }
  restore(std::move(source), cases);
}

std::uint32_t ActingGraph::open(std::string match, Player player) {
  sources_.push_back({std::move(match), {.player = std::move(player), .schema = schema_}});
  open_samples_.push_back(0);
  return static_cast<std::uint32_t>(sources_.size() - 1);
}

void ActingGraph::observe(std::uint32_t source, const Frame& frame) {
  Track& track = sources_[source].track;
  track.append(frame);
  if (starts_sample(track, track.size() - 1)) add_open_sample(source, track.size() - 1);
}

void ActingGraph::close(std::uint32_t source) { add_open_sample(source, sources_[source].track.size()); }

void ActingGraph::restore(Source source, std::span<const Case> cases) {
  const Track& track = source.track;
  std::size_t end = 0;
  for (const Case& kept : cases) {
    const bool in_order = kept.first >= end && kept.hold > 0;
    end = std::size_t{kept.first} + kept.hold;
    bool is_sample = in_order && end <= track.size() && (end == track.size() || starts_sample(track, end));
    for (std::size_t i = kept.first; is_sample && i < end; ++i)
      is_sample = starts_sample(track, i) == (i == kept.first);
    if (!is_sample) throw Error("a case is not a sample of its track");
    check_weight(kept.weight);
  }
  open_samples_.push_back(static_cast<std::uint32_t>(track.size()));
  sources_.push_back(std::move(source));
  for (Case kept : cases) {
    kept.source = static_cast<std::uint32_t>(sources_.size() - 1);
    add_case(kept);
  }
}

void ActingGraph::reweigh(std::span<const double> weights) {
  for (const double weight : weights) check_weight(weight);
  for (std::size_t i = 0; i < cases_.size(); ++i) cases_[i].weight = weights[i];
}

std::size_t ActingGraph::node_count() const { return boost::num_vertices(topology_->graph); }

std::size_t ActingGraph::edge_count() const { return boost::num_edges(topology_->graph); }

Situation ActingGraph::situation(Node node) const {
  const Place place = topology_->graph[node];
  return sources_[place.source].track.situation(place.frame);
}

std::vector<ActingGraph::Edge> ActingGraph::edges_from(Node node) const {
  const Topology::Graph& graph = topology_->graph;
  std::vector<Edge> edges;
  for (const auto& edge : boost::make_iterator_range(boost::out_edges(node, graph))) {
    edges.push_back({graph[edge].action, boost::target(edge, graph), graph[edge].cases});
  }
  return edges;
}

void ActingGraph::add_case(Case added) {
  const Track& track = sources_[added.source].track;
  const auto rewards = std::span(track.rewards).subspan(added.first, added.hold);
  added.action = track.actions[added.first];
  added.reward = std::accumulate(rewards.begin(), rewards.end(), 0.0);
  // Nothing follows a track's last sample, so its edge leads to its own last situation.
  const auto after = static_cast<std::uint32_t>(std::min<std::size_t>(added.first + added.hold, track.size() - 1));
  const Node from = topology_->node_at(*this, {added.source, added.first});
  const Node to = topology_->node_at(*this, {added.source, after});
  topology_->step({from, to, added.action}).cases.push_back(static_cast<std::uint32_t>(cases_.size()));
  cases_.push_back(added);
}

void ActingGraph::add_open_sample(std::uint32_t source, std::size_t end) {
  const std::uint32_t first = std::exchange(open_samples_[source], static_cast<std::uint32_t>(end));
  if (end > first) add_case({.source = source, .first = first, .hold = static_cast<std::uint32_t>(end - first)});
}

}  // namespace understudy
