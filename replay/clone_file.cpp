#include "replay/clone_file.hpp"

#include "base/error.hpp"
#include "capture/graph_file.hpp"
#include "replay/derive.hpp"

namespace understudy {
namespace {

constexpr const char* chain_attachment = "chain";
constexpr const char* ranker_attachment = "ranker";
constexpr const char* corrections_attachment = "corrections";

}  // namespace

void save_clone(const CloneFile& clone, const fs::path& path) {
  Attachments attachments{{chain_attachment, pack_chain(clone.chain)}};
  if (!clone.chain.ranker.empty()) {
    attachments[ranker_attachment] = pack_ranker(clone.chain.ranker);
    attachments[corrections_attachment] = pack_corrections(clone.chain.ranker.corrections);
  }
  save_graph(clone.graph, attachments, path);
}

CloneFile load_clone(InputFile input) {
  const fs::path path = input.path();
  GraphFile file = load_graph(std::move(input));
  const auto stored = file.attachments.find(chain_attachment);
  try {
    Chain chain =
        stored == file.attachments.end() ? derive_chain(file.graph) : unpack_chain(stored->second, file.graph.schema());
    if (const auto ranker = file.attachments.find(ranker_attachment); ranker != file.attachments.end()) {
      chain.ranked = true;
      chain.ranker = unpack_ranker(ranker->second, file.graph.schema());
      if (const auto tables = file.attachments.find(corrections_attachment); tables != file.attachments.end())
        chain.ranker.corrections = unpack_corrections(tables->second, file.graph.schema());
    }
    return {std::move(file.graph), std::move(chain)};
  } catch (const Error& error) {
    throw Error("{}: is damaged: {}", path.string(), error.what());
  }
}

}  // namespace understudy
