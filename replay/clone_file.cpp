#include "replay/clone_file.hpp"

#include "base/error.hpp"
#include "capture/graph_file.hpp"
#include "replay/derive.hpp"

namespace understudy {
namespace {

constexpr const char* chain_attachment = "chain";

}  // namespace

void save_clone(const CloneFile& clone, const fs::path& path) {
  save_graph(clone.graph, {{chain_attachment, pack_chain(clone.chain)}}, path);
}

CloneFile load_clone(const fs::path& path) {
  GraphFile file = load_graph(path);
  const auto stored = file.attachments.find(chain_attachment);
  try {
    Chain chain =
        stored == file.attachments.end() ? derive_chain(file.graph) : unpack_chain(stored->second, file.graph.schema());
    return {std::move(file.graph), std::move(chain)};
  } catch (const Error& error) {
    throw Error("{}: is damaged: {}", path.string(), error.what());
  }
}

}  // namespace understudy
