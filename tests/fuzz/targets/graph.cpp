#include "capture/graph_file.hpp"
#include "tests/fuzz/targets/plain_chunks.hpp"
#include "tests/fuzz/targets/rehearsal.hpp"
#include "tests/fuzz/targets/scratch.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/paths.hpp"

namespace understudy::fuzz {
namespace {

/// From memory, as a game would load it.
void try_graph(std::string_view input) {
  const std::string bytes = test::contents(file_of_plain_chunks(input, graph_format));
  rehearse(load_clone(InputFile(bytes, "input")));
}

std::string plain_chunks_of_clone(const CloneFile& clone) {
  const fs::path file = scratch_path("seed.graph");
  save_clone(clone, file);
  return plain_chunks_of(file, graph_format);
}

/// With every sort of feature and tolerance.
CloneFile with_written_chain(CloneFile clone) {
  const Schema& schema = clone.graph.schema();
  Levels levels{{{}, {.prior_weight = 4}}, false};
  for (const Feature feature : all_features(schema)) {
    const bool is_number = !is_category(feature, schema);
    levels.levels[0].tolerances.push_back({feature, is_number ? 1.5 : 0});
    if (is_number) levels.levels[1].tolerances.push_back({.feature = feature, .edges = {1, 3}});
  }
  clone.chain = {levels, levels};
  return clone;
}

/// With the smallest ranker, which also says when to act, and a table of corrections of each sort.
CloneFile with_small_ranker(CloneFile clone) {
  const Schema& schema = clone.graph.schema();
  clone.chain.timing = {};
  Ranker& ranker = clone.chain.ranker;
  ranker.inputs = {RankerInput({}, schema, {1, 2})};
  const std::size_t bins = ranker.inputs.front().bins();
  ranker.table.assign((bins + 1) * Ranker::width, 0.5F);
  ranker.hidden.assign((Ranker::width + 1) * Ranker::width, 0);
  ranker.output.assign((Ranker::width + 1) * Ranker::padded(schema.actions.size()), 0.25F);
  ranker.corrections = {{ranker.inputs.front()},
                        {{{0}, std::vector<float>(bins, 2)}},
                        {{{0}, std::vector<float>(bins * schema.actions.size(), 0.5F)}}};
  return clone;
}

std::vector<std::string> graph_seeds() {
  const fs::path small = sample("v1.graph");
  const fs::path ranked = sample("v1-ranked.graph");
  const std::string plain = plain_chunks_of(small, graph_format);
  return {test::contents(small),
          plain,
          plain.substr(0, plain.find("\n##ATCH")),
          plain_chunks_of_clone(with_written_chain(load_clone(small))),
          plain_chunks_of(ranked, graph_format),
          plain_chunks_of_clone(with_small_ranker(load_clone(small)))};
}

}  // namespace

const Target graph{"graph", try_graph, graph_seeds};

}  // namespace understudy::fuzz
