#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "base/error.hpp"
#include "base/publication.hpp"
#include "base/text.hpp"
#include "replay/editing/chain_writer.hpp"
#include "replay/editing/graph_text.hpp"

namespace understudy {
namespace {

void require_contents(const fs::path& path, std::string_view expected) {
  if (fs::file_size(path) == expected.size() && read_file(path, expected.size()) == expected) return;
  throw Error(
      "{}: differs from this export and may hold your edits, so it is not replaced; choose another name, or add "
      "--force",
      path.string());
}

class GraphExportCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "GRAPH", .target = &graph_, .help = "The clone's .graph file", .required = true},
        {.name = "--out",
         .target = &out_,
         .help = "Write the graph as text, which `graph import` reads",
         .value_name = "FILE"},
        {.name = "--chain",
         .target = &chain_,
         .help = "Write its chain as TOML, which `learn --chain` reads",
         .value_name = "X.toml"},
        {.name = "--force", .target = &force_, .help = "Replace a file that has other contents"},
    };
  }

  Exit run(Console& console) override {
    if (!out_ && !chain_) throw Error("say what to write: --out FILE for the graph, or --chain X.toml for its chain");
    if (out_ && chain_ && fs::weakly_canonical(fs::absolute(*out_)) == fs::weakly_canonical(fs::absolute(*chain_)))
      throw Error("--out and --chain need different files");
    const CloneFile clone = load_clone(graph_);
    Publication files;
    if (out_) write_graph_text(clone, *out_);
    if (chain_) write_file(*chain_, chain_toml(clone.chain, clone.graph.schema()));
    for (const std::optional<fs::path>& path : {out_, chain_}) {
      if (!path || !is_at_risk(*path)) continue;
      const fs::path& fresh = files.draft_of(*path);
      require_contents(*path, read_file(fresh, fs::file_size(fresh)));
    }
    files.publish();

    if (out_) {
      console.say("{}: {} in {}", out_->string(), counted(clone.graph.cases().size(), "case"),
                  counted(clone.graph.sources().size(), "track"));
    }
    if (chain_) {
      console.say("{}: a chain of {}", chain_->string(), counted(clone.chain.action.levels.size(), "level"));
    }
    console.result({{"path", out_ ? Json(out_->string()) : Json()},
                    {"chain", chain_ ? Json(chain_->string()) : Json()},
                    {"tracks", clone.graph.sources().size()},
                    {"cases", clone.graph.cases().size()}});
    return Exit::done;
  }

 private:
  bool is_at_risk(const fs::path& path) const { return !force_ && fs::is_regular_file(path) && !fs::is_empty(path); }

  fs::path graph_;
  std::optional<fs::path> out_;
  std::optional<fs::path> chain_;
  bool force_ = false;
};

const bool graph_export_added = add_command<GraphExportCommand>({
    .name = "graph export",
    .topic = Topic::clone,
    .summary = "Write a graph as text to edit, or its chain as TOML",
    .example = "understudy graph export ana.graph --out ana.txt\n"
               "understudy graph export ana.graph --chain ana.toml",
});

}  // namespace
}  // namespace understudy
