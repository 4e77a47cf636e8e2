#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/console.hpp"
#include "base/files.hpp"

namespace understudy {

/// One argument or flag of a command, and the variable that receives it. Describing these as data keeps the slow
/// header of the parser in one file.
struct Option {
  using Target =
      std::variant<bool*, std::string*, fs::path*, std::int64_t*, std::uint64_t*, double*, std::optional<std::string>*,
                   std::optional<fs::path>*, std::optional<std::int64_t>*, std::optional<std::uint64_t>*,
                   std::optional<double>*, std::vector<std::string>*, std::vector<fs::path>*>;

  std::string name;  ///< "--out" for a flag, "TAKES" for an argument. A flag with a vector target may be repeated.
  Target target;     ///< Its value beforehand is the default, which --help shows.
  std::string help;
  std::string value_name;  ///< Such as "DIR".
  bool required = false;
  std::optional<std::pair<double, double>> range;  ///< Of a number, both ends included.
  std::vector<std::string> choices;
  std::vector<std::string> excludes;  ///< Flags listed earlier that cannot go with this one.
};

enum class Exit : std::uint8_t { done = 0, gate_failed = 1, bad_input = 2 };

/// One command of `understudy`. Its members hold its options; --help and --json are added for it.
class Command {
 public:
  virtual ~Command() = default;

  virtual std::vector<Option> options() = 0;
  /// Throws Error at bad input.
  virtual Exit run(Console& console) = 0;
};

/// The headings of `understudy --help`, in order.
enum class Topic : std::uint8_t { start, record, takes, clone, compare, study };

struct CommandInfo {
  std::string name;  ///< "match" or, under a parent, "study new".
  Topic topic = Topic::start;
  std::string summary;
  std::string example;  ///< Whole command lines, one to a line.
};

struct CommandEntry {
  CommandInfo info;
  std::unique_ptr<Command> command;
};

std::vector<CommandEntry>& all_commands();

/// Each file in commands/ ends by defining a constant with this, which is all it takes to add a command.
template <class T>
bool add_command(CommandInfo info) {
  all_commands().push_back({std::move(info), std::make_unique<T>()});
  return true;
}

}  // namespace understudy
