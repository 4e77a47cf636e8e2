#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/describe.hpp"
#include "capture/graph_file.hpp"
#include "capture/take_file.hpp"
#include "capture/take_set.hpp"

namespace understudy {
namespace {

class InfoCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {{.name = "FILE", .target = &file_, .help = "A take or a graph", .required = true}};
  }

  Exit run(Console& console) override {
    Json result;
    if (has_format(file_, graph_format) || (file_.extension() == ".graph" && !has_format(file_, take_format))) {
      const CloneFile clone = load_clone(file_);
      result = describe_clone(clone, file_, console);
      result["schema"] = describe_schema(clone.graph.schema(), console);
    } else {
      const Take take = load_take(file_);
      if (take.interrupted) console.warn(interruption_notice(take, file_));
      result = describe_take(take, file_, console);
      result["schema"] = describe_schema(take.tracks.front().schema, console);
    }
    console.result(result);
    return Exit::done;
  }

 private:
  fs::path file_;
};

const bool info_added = add_command<InfoCommand>({
    .name = "info",
    .topic = Topic::takes,
    .summary = "Check a take or graph and say what it holds",
    .example = "understudy info ana.graph",
});

}  // namespace
}  // namespace understudy
