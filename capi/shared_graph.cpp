#include "capi/shared_graph.hpp"

#include "base/hash.hpp"
#include "capi/game_schema.hpp"

namespace understudy::capi {
namespace {

Pairing paired(const ActingGraph& graph, const Schema& game, const fs::path& name) {
  try {
    return {graph, game};
  } catch (const Error& error) {
    throw Failure(UNDERSTUDY_MISMATCH, "{}: {}", name.string(), error.what());
  }
}

/// Saved games depend on this, so it never changes.
std::uint64_t fingerprint_of(const CloneFile& file) {
  const Schema& schema = file.graph.schema();
  Hasher hash;
  for (const Attribute& attribute : schema.attributes) {
    hash.add(attribute.name);
    for (const std::string& category : attribute.categories) hash.add(category);
  }
  for (const std::string& action : schema.actions) hash.add(action);
  for (const Case& kept : file.graph.cases()) hash.add(kept.source).add(kept.first).add(kept.hold).add(kept.action);
  const FeatureSet features = features_of(file.chain);
  for (const std::uint16_t attribute : features.watched()) hash.add(attribute);
  return hash.value();
}

}  // namespace

SharedGraph::SharedGraph(InputFile input, const Schema& game) : SharedGraph(fs::path(input.path()), input, game) {}

SharedGraph::SharedGraph(const fs::path& name, InputFile& input, const Schema& game)
    : game_(game),
      file_(load_clone(std::move(input))),
      pairing_(paired(file_.graph, game, name)),
      index_(file_.graph, file_.chain),
      fingerprint_(fingerprint_of(file_)) {}

std::shared_lock<std::shared_mutex> SharedGraph::reading() const {
  return is_learning() ? std::shared_lock(weighing_) : std::shared_lock<std::shared_mutex>();
}

void SharedGraph::start_learning(const ReinforcementSettings& settings) {
  if (has_clones_ || is_learning())
    throw Failure(UNDERSTUDY_WRONG_ORDER, "learning can be started only once, before the graph's first clone is made");
  index_.reweigh(reinforcer_.emplace(file_.graph, settings, online_patience).weights());
}

void SharedGraph::learn(const Trail& trail, bool won) {
  const std::lock_guard teaching(teaching_);
  reinforcer_->count_match(won);
  reinforcer_->learn({&trail, 1});
  const std::lock_guard weighing(weighing_);
  index_.reweigh(reinforcer_->weights());
}

void SharedGraph::save(const fs::path& path) {
  const std::lock_guard teaching(teaching_);
  if (is_learning()) file_.graph.reweigh(reinforcer_->weights());
  save_clone(file_, path);
}

}  // namespace understudy::capi

using namespace understudy;
using namespace understudy::capi;

understudy_status understudy_graph_load(const char* path, const understudy_schema* schema, understudy_graph** graph) {
  return guarded(UNDERSTUDY_BAD_FILE, [&] {
    understudy_graph*& made = cleared(graph, "the graph");
    const Schema& game = required(schema, "the schema")->schema;
    made = new understudy_graph{std::make_shared<SharedGraph>(InputFile(path_argument(path, "the path")), game)};
  });
}

understudy_status understudy_graph_load_memory(const void* bytes, size_t size, const understudy_schema* schema,
                                               understudy_graph** graph) {
  return guarded(UNDERSTUDY_BAD_FILE, [&] {
    understudy_graph*& made = cleared(graph, "the graph");
    const Schema& game = required(schema, "the schema")->schema;
    const std::string_view file(static_cast<const char*>(required(bytes, "the bytes")), size);
    made = new understudy_graph{std::make_shared<SharedGraph>(InputFile(file, "the graph in memory"), game)};
  });
}

void understudy_graph_destroy(understudy_graph* graph) { delete graph; }

understudy_status understudy_graph_start_learning(understudy_graph* graph, double drift, double target_win_rate) {
  return guarded(UNDERSTUDY_BAD_ARGUMENT, [&] {
    ReinforcementSettings settings{.drift = drift};
    if (target_win_rate != UNDERSTUDY_WIN_ALL) settings.target_win_rate = target_win_rate;
    required(graph, "the graph")->shared->start_learning(settings);
  });
}

understudy_status understudy_graph_save(understudy_graph* graph, const char* path) {
  return guarded(UNDERSTUDY_BAD_FILE,
                 [&] { required(graph, "the graph")->shared->save(path_argument(path, "the path")); });
}
