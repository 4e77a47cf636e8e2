#include "replay/editing/fragment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"

namespace understudy {
namespace {

using Counts = std::map<GroupKey, std::size_t>;

struct Branch {
  ActionId action = 0;
  std::size_t cases = 0;
  double weight = 0;
  Counts ends;
};

const Counts::value_type& commonest(const Counts& counts) {
  return *std::ranges::max_element(counts, {}, &Counts::value_type::second);
}

/// Heaviest first.
std::vector<Branch> branches_of(const ActingGraph& graph, const CaseList& cases, const std::vector<GroupKey>& ends) {
  std::vector<Branch> branches(graph.schema().actions.size());
  for (const std::uint32_t i : cases) {
    const Case& kept = graph.cases()[i];
    Branch& branch = branches[kept.action];
    branch.action = kept.action;
    ++branch.cases;
    branch.weight += kept.weight;
    ++branch.ends[ends[i]];
  }
  std::erase_if(branches, [](const Branch& branch) { return branch.cases == 0; });
  std::ranges::stable_sort(branches, std::greater(), &Branch::weight);
  return branches;
}

}  // namespace

Grouping telling_apart(Grouping grouping, std::span<const Condition> conditions, const Schema& schema) {
  using Sign = Condition::Sign;
  std::map<Feature, std::set<double>> edges;
  for (const auto& [feature, sign, value] : conditions) {
    std::set<double>& own = edges[feature];
    if (is_category(feature, schema) || is_unknown(value)) continue;
    // A bin holds its lower edge, so the edge past a value is a little above it.
    if (sign != Sign::above && sign != Sign::at_most) own.insert(value);
    if (sign != Sign::below && sign != Sign::at_least) own.insert(value + std::max(std::abs(value) * 1e-4, 1e-4));
  }
  std::erase_if(grouping, [&](const Tolerance& part) { return edges.contains(part.feature); });
  for (const auto& [feature, own] : edges)
    grouping.insert(grouping.begin(), {.feature = feature, .edges = {own.begin(), own.end()}});
  return grouping;
}

Fragment fragment_of(const ActingGraph& graph, const FragmentSettings& settings) {
  const std::vector<GroupKey> starts = case_keys(graph, settings.grouping);
  const std::vector<GroupKey> ends = case_keys(graph, settings.grouping, CaseEdge::end);
  std::map<GroupKey, CaseList> groups;
  for (std::uint32_t i = 0; i < starts.size(); ++i) groups[starts[i]].push_back(i);
  Counts wanted;
  for (const std::uint32_t i : cases_meeting(graph, settings.from)) ++wanted[starts[i]];
  if (wanted.empty()) throw Error("no case starts where those conditions hold");

  Fragment fragment{.grouping = settings.grouping, .groups = groups.size()};
  std::vector<std::size_t> depths;
  const auto add_node = [&](const GroupKey& key, std::size_t depth) {
    fragment.nodes.push_back({key, groups[key].size()});
    depths.push_back(depth);
  };
  add_node(commonest(wanted).first, 0);
  for (std::size_t from = 0; from < fragment.nodes.size() && depths[from] < settings.depth; ++from) {
    const GroupKey here = fragment.nodes[from].key;
    std::vector<Branch> branches = branches_of(graph, groups[here], ends);
    double total = 0;
    for (const Branch& branch : branches) total += branch.weight;
    while (branches.size() > 1 && branches.back().weight / total < settings.least_probability) branches.pop_back();
    std::size_t staying = 0;
    std::size_t leaving = 0;
    const auto add_edge = [&](const Branch& branch) {
      const auto& [end, arrivals] = commonest(branch.ends);
      const std::size_t to = std::ranges::find(fragment.nodes, end, &Fragment::Node::key) - fragment.nodes.begin();
      if (++(to == from ? staying : leaving) > settings.branches) return;
      if (to == Fragment::most_nodes) {
        fragment.cut = true;
        return;
      }
      if (to == fragment.nodes.size()) add_node(end, depths[from] + 1);
      fragment.edges.push_back({from, to, branch.action, branch.cases, branch.weight / total,
                                static_cast<double>(arrivals) / static_cast<double>(branch.cases)});
    };
    for (const Branch& branch : branches) add_edge(branch);
    if (leaving > 0) continue;
    // Every action mostly stays, so show where each goes when it does not.
    for (Branch& branch : branches) {
      branch.ends.erase(here);
      if (!branch.ends.empty()) add_edge(branch);
    }
  }
  return fragment;
}

}  // namespace understudy
