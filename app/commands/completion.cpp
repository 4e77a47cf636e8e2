#include <algorithm>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/games.hpp"
#include "base/error.hpp"

namespace understudy {
namespace embedded {
std::string_view completion_bash();
std::string_view completion_zsh();
std::string_view completion_fish();
}  // namespace embedded

namespace {

using Offers = std::set<std::string>;

Offers values_of(const Option& option) {
  const std::vector<std::string> values = option.name == "GAME" ? game_names() : option.choices;
  return {values.begin(), values.end()};
}

/// What may follow `words`, which come after a command's name.
Offers offers_in_command(Command& command, std::span<const std::string> words, bool wants_flag) {
  const std::vector<Option> options = command.options();
  const Option* awaiting = nullptr;
  std::size_t arguments = 0;
  for (const std::string& word : words) {
    if (std::exchange(awaiting, nullptr) != nullptr) continue;
    const auto flag = std::ranges::find(options, word, &Option::name);
    if (!word.starts_with('-')) {
      ++arguments;
    } else if (flag != options.end() && !std::holds_alternative<bool*>(flag->target)) {
      awaiting = &*flag;
    }
  }
  if (awaiting != nullptr) return values_of(*awaiting);
  Offers flags{"--help", "--json"};
  for (const Option& option : options) {
    if (option.name.starts_with('-')) {
      flags.insert(option.name);
    } else if (!wants_flag && arguments-- == 0) {
      return values_of(option);
    }
  }
  return wants_flag ? flags : Offers();
}

/// The words that the last of `line` may become. Its first is the program.
Offers offers_for(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  if (line.ends_with(' ')) words.emplace_back();
  if (words.size() < 2) return {};
  const std::string& begun = words.back();
  const auto done = std::span(words).subspan(1, words.size() - 2);

  Offers offers = done.empty() && begun.starts_with('-') ? Offers{"--help", "--version"} : Offers();
  for (const CommandEntry& entry : all_commands()) {
    std::istringstream parts(entry.info.name);
    const std::vector<std::string> name(std::istream_iterator<std::string>(parts), {});
    const auto [in_name, in_line] = std::ranges::mismatch(name, done);
    if (in_name == name.end()) {
      offers = offers_in_command(*entry.command, {in_line, done.end()}, begun.starts_with('-'));
    } else if (in_line == done.end()) {
      offers.insert(*in_name);
    }
  }
  std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(begun); });
  return offers;
}

class CompletionCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {{.name = "SHELL", .target = &shell_, .help = "bash, zsh or fish", .choices = {"bash", "zsh", "fish"}},
            {.name = "--line",
             .target = &line_,
             .help = "Instead, print what the last word of this command line may become; the scripts ask this",
             .value_name = "TEXT"}};
  }

  Exit run(Console& console) override {
    if (shell_.has_value() == line_.has_value()) throw Error("name a shell: bash, zsh or fish");
    if (line_) {
      const Offers offers = offers_for(*line_);
      for (const std::string& offer : offers) console.say("{}", offer);
      console.result({{"words", offers}});
    } else {
      const std::string_view script = shell_ == "bash"  ? embedded::completion_bash()
                                      : shell_ == "zsh" ? embedded::completion_zsh()
                                                        : embedded::completion_fish();
      console.say("{}", script.substr(0, script.size() - 1));
      console.result({{"script", script}});
    }
    return Exit::done;
  }

 private:
  std::optional<std::string> shell_;
  std::optional<std::string> line_;
};

const bool completion_added = add_command<CompletionCommand>({
    .name = "completion",
    .topic = Topic::start,
    .summary = "Print the script with which a shell completes these commands",
    .example = "understudy completion bash",
});

}  // namespace
}  // namespace understudy
