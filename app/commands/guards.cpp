#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/guards_report.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "report/text_table.hpp"

namespace understudy {
namespace {

class GuardsCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "WHO", .target = &who_, .help = "hgnn, gagnn or a guards file", .required = true},
        {.name = "--out", .target = &out_, .help = "Write a copy to edit, as a new file", .value_name = "GUARDS.json"},
        {.name = "--report",
         .target = &report_,
         .help = "Write a page with a picture of what the network makes of the table",
         .value_name = "FILE.html"},
    };
  }

  Exit run(Console& console) override {
    if (out_) check_guards_path(*out_);
    if (out_ && fs::exists(*out_)) throw Error("{}: exists, and may hold edits; choose another name", out_->string());
    if (report_) check_page_path(*report_);
    const wolf::GuardsFile file = wolf::find_guards_file(who_);
    const wolf::TrainedPolicy trained = wolf::train(file);
    const Table table = table_of(wolf::columns_of(file.rows));
    const double mean = wolf::mean_behaviour(file.rows);
    const std::string summary = fmt::format("{} with a mean of {:.2f}, learned to a summed squared error of {:.1e}",
                                            counted(file.rows.size(), "row"), mean, trained.error);
    Json result{{"name", file.name}, {"rows", file.rows.size()}, {"mean_behaviour", mean}, {"error", trained.error}};

    if (!out_ && !report_) console.say("{}", as_text(table));
    console.say("{}: {}", file.name, summary);
    std::vector<std::pair<fs::path, std::string>> texts;
    if (out_) texts.emplace_back(*out_, file.text);
    if (report_) {
      const Section policy{"The policy", {figure_of(wolf::slices_of(trained.policy, file.rows))}};
      const Page page{file.name, summary, {{"", {Paragraph{file.about}}}, policy, {"The table", {table}}}};
      texts.emplace_back(*report_, render(page));
    }
    if (const std::vector<std::string> kept = write_keeping(texts, console); !kept.empty()) result["kept"] = kept;

    if (out_) {
      console.say("Wrote {}; edit its table, and name the file wherever guards are named", out_->string());
      result["out"] = out_->string();
    }
    if (report_) {
      console.say("The report is {}", report_->string());
      result["report"] = report_->string();
    }
    console.result(result);
    return Exit::done;
  }

 private:
  std::string who_;
  std::optional<fs::path> out_;
  std::optional<fs::path> report_;
};

const bool guards_added = add_command<GuardsCommand>({
    .name = "guards",
    .topic = Topic::clone,
    .summary = "Show, check or copy the table that the shooter's guards learn from",
    .example = "understudy guards hgnn --out mine.json\n"
               "understudy guards mine.json --report mine.html",
});

}  // namespace
}  // namespace understudy
