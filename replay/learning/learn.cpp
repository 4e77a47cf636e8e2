#include "replay/learning/learn.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "replay/derive.hpp"
#include "replay/learning/chain_toml.hpp"

namespace understudy {

CloneFile learn_clone(std::vector<Source> sources, const std::optional<fs::path>& chain_file,
                      const Progress& progress) {
  std::ranges::stable_sort(sources, {},
                           [](const Source& source) { return std::tie(source.match, source.track.player); });
  Schema schema = sources.at(0).track.schema;
  for (const Source& source : sources) {
    try {
      schema = merged(std::move(schema), source.track.schema);
    } catch (const Error& error) {
      throw Error("match \"{}\" cannot be learned with \"{}\": {}", source.match, sources.front().match, error.what());
    }
  }
  const Chain written = chain_file ? read_chain(*chain_file, schema) : Chain{};
  features_of(written);  // Refuses one that needs more history than a clone keeps.

  ActingGraph graph(std::move(schema));
  for (Source& source : sources) graph.learn(std::move(source.match), std::move(source.track));
  Chain chain = derive_chain(graph, written, progress);
  return {std::move(graph), std::move(chain)};
}

}  // namespace understudy
