#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "capture/logs/import.hpp"
#include "capture/take.hpp"
#include "tests/support/paths.hpp"

namespace understudy::test {

/// A folder in which a test writes logs and imports them.
struct Workshop {
  TempDir folder;
  ImportSettings settings;
  std::vector<fs::path> logs;
  std::string warnings;  ///< One to a line.
  ImportSummary summary;

  /// Adds a log, compressed if its name ends in .gz.
  Workshop& write(const std::string& name, std::string_view text);
  fs::path out() const { return folder / "takes"; }
  /// Imports all logs and returns all takes of out(), in order of match.
  std::vector<Take> import();
  /// The message of an import that must fail, without the folder's name.
  std::string refusal();
};

/// For logs of the stand-in ann alone.
ImportSettings solo(ImportSettings settings);
GroupColumns button(const std::string& name, const std::string& column = {});
GroupColumns axis(const std::string& name);
GroupColumns stick(const std::string& name, const std::string& x, const std::string& y);

/// All that takes hold, with names for indices, as text that shows a difference plainly.
std::string spelled_out(const std::vector<Take>& takes);

/// Of a file called runs.csv.
std::string imported(std::string_view log, const ImportSettings& settings = {});
std::string refusal(std::string_view log, const ImportSettings& settings = {});

}  // namespace understudy::test
