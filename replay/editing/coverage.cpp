#include "replay/editing/coverage.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "base/hash.hpp"

namespace understudy {
namespace {

constexpr std::size_t least_met = 5;
constexpr double least_excess = 3;
/// Pairs are made of this many attributes at most.
constexpr std::size_t most_paired = 24;
/// A pair is harder to act on than one attribute, and is likelier to be thin by chance.
constexpr double pair_discount = 0.6;

/// One part of a grouping, and its key in each recorded case and each decision played.
struct Column {
  Tolerance part;
  std::vector<double> recorded;
  std::vector<double> played;
};

/// Indices of columns.
using Combination = std::vector<std::size_t>;

struct Thin {
  Combination columns;
  std::size_t cases = 0;
  CaseList decisions;
};

/// Quarters, and at each end a bin that holds too few cases, so that play beyond the recorded range stands out.
std::vector<double> telling_edges(std::vector<double> values, std::size_t few) {
  std::vector<double> edges = even_edges(values, 4);
  if (edges.empty()) return edges;
  std::erase_if(values, is_unknown);
  std::ranges::sort(values);
  const std::size_t tail = std::min(few / 2, values.size() / 20);
  if (values[tail] < edges.front()) edges.insert(edges.begin(), values[tail]);
  const auto above = std::ranges::upper_bound(values, values[values.size() - 1 - tail]);
  if (above != values.end() && *above > edges.back()) {
    edges.push_back(*above);
  } else if (above == values.end()) {
    // One usual step past the highest.
    const double next = 2 * values.back() - *std::prev(std::ranges::lower_bound(values, values.back()));
    if (next > edges.back()) edges.push_back(next);
  }
  return edges;
}

Column column_of(const Tolerance& part, const ActingGraph& recorded, const ActingGraph& played) {
  Column column{part, case_values(recorded, part.feature), case_values(played, part.feature)};
  for (std::vector<double>* values : {&column.recorded, &column.played}) {
    for (double& value : *values) value = key_of(part, value);
  }
  return column;
}

/// So that full health reads "66 or more" and not "66 to under 101".
void drop_empty_top(Column& column) {
  const auto top = static_cast<double>(column.part.edges.size());
  if (top > 1 && std::ranges::count(column.recorded, top) + std::ranges::count(column.played, top) == 0)
    column.part.edges.pop_back();
}

std::vector<Combination> singles_and_pairs(std::size_t columns) {
  std::vector<Combination> combinations;
  for (std::size_t a = 0; a < columns; ++a) combinations.push_back({a});
  for (std::size_t b = 0; b < std::min(columns, most_paired); ++b) {
    for (std::size_t a = 0; a < b; ++a) combinations.push_back({a, b});
  }
  return combinations;
}

struct Table {
  std::vector<Column> columns;
  std::size_t cases = 0;
  std::size_t decisions = 0;

  void add_thin_groups(const Combination& combination, std::size_t few, std::vector<Thin>& thin) const {
    const auto group_of = [&](std::vector<double> Column::*keys, std::size_t row) {
      Hasher hasher;
      for (const std::size_t i : combination) hasher.add(std::bit_cast<std::uint64_t>((columns[i].*keys)[row]));
      return hasher.value();
    };
    std::unordered_map<std::uint64_t, std::size_t> counts;
    for (std::size_t row = 0; row < cases; ++row) ++counts[group_of(&Column::recorded, row)];
    std::map<std::uint64_t, CaseList> met;
    for (std::uint32_t row = 0; row < decisions; ++row) {
      if (const std::uint64_t group = group_of(&Column::played, row); counts[group] < few) met[group].push_back(row);
    }
    for (auto& [group, rows] : met) thin.push_back({combination, counts[group], std::move(rows)});
  }

  bool is_gap(const Thin& group) const {
    const double expected = static_cast<double>(group.cases * decisions) / static_cast<double>(cases);
    return group.decisions.size() >= least_met &&
           static_cast<double>(group.decisions.size()) >= least_excess * expected;
  }
};

Gap gap_of(const Thin& group, const Table& table, const ActingGraph& played) {
  const std::uint32_t first = group.decisions.front();
  Grouping grouping;
  GroupKey key;
  for (const std::size_t i : group.columns) {
    grouping.push_back(table.columns[i].part);
    key.push_back(table.columns[i].played[first]);
  }
  const Case& example = played.cases()[first];
  const Source& source = played.sources()[example.source];
  return {group_text(grouping, key, played.schema()), group.decisions.size(), group.cases, source.match,
          source.track.numbers[example.first]};
}

}  // namespace

Coverage find_gaps(const CloneFile& clone, std::vector<Source> play, const CoverageSettings& settings) {
  ActingGraph played(clone.graph.schema());
  for (Source& source : play) {
    merged(played.schema(), source.track.schema, "the graph");  // For its message.
    played.learn(std::move(source.match), std::move(source.track));
  }
  Table table{.cases = clone.graph.cases().size(), .decisions = played.cases().size()};
  std::vector<Combination> combinations(1);
  if (settings.grouping) {
    for (const Tolerance& part : *settings.grouping) {
      combinations.front().push_back(table.columns.size());
      table.columns.push_back(column_of(part, clone.graph, played));
    }
  } else {
    for (const Feature feature : attributes_by_importance(clone)) {
      Tolerance part{feature};
      if (!is_category(feature, played.schema()))
        part.edges = telling_edges(case_values(clone.graph, feature), settings.few);
      table.columns.push_back(column_of(part, clone.graph, played));
      drop_empty_top(table.columns.back());
    }
    combinations = singles_and_pairs(table.columns.size());
  }
  std::vector<Thin> thin;
  for (const Combination& combination : combinations) table.add_thin_groups(combination, settings.few, thin);

  Coverage coverage{.decisions = table.decisions};
  std::vector<bool> told(table.decisions);
  while (coverage.gaps.size() < settings.most_gaps) {
    for (Thin& group : thin) std::erase_if(group.decisions, [&](std::uint32_t row) { return told[row]; });
    std::erase_if(thin, [&](const Thin& group) { return !table.is_gap(group); });
    if (thin.empty()) break;
    const Thin& widest = *std::ranges::max_element(thin, {}, [](const Thin& group) {
      return static_cast<double>(group.decisions.size()) * (group.columns.size() > 1 ? pair_discount : 1);
    });
    coverage.gaps.push_back(gap_of(widest, table, played));
    for (const std::uint32_t row : widest.decisions) told[row] = true;
  }
  std::ranges::stable_sort(coverage.gaps, std::greater(), &Gap::met);
  return coverage;
}

}  // namespace understudy
