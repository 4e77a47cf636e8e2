#pragma once

#include "app/command.hpp"
#include "capture/logs/import_settings.hpp"

namespace understudy {

/// The flags that say how to read a game's logs.
class ImportFlags {
 public:
  std::vector<Option> options();
  /// Those of the schema file, if there is one, overridden by the other flags. Throws Error if one is malformed.
  ImportSettings settings() const;

 private:
  void set_pace(ImportSettings& settings) const;
  void set_columns(ImportSettings& settings) const;
  void set_groups(ImportSettings& settings) const;
  void set_players(ImportSettings& settings) const;
  void set_pose(ImportSettings& settings) const;

  std::optional<fs::path> schema_;
  std::optional<double> fps_;
  bool turn_based_ = false;
  std::optional<std::string> time_;
  std::optional<std::string> time_unit_;
  bool on_change_ = false;
  bool whole_rows_ = false;
  bool skip_events_ = false;
  std::optional<double> max_gap_;
  std::vector<std::string> columns_;
  std::vector<std::string> sticks_;
  std::vector<std::string> axes_;
  std::vector<std::string> buttons_;
  std::vector<std::string> ignored_;
  std::vector<std::string> categories_;
  std::optional<std::string> decimal_;
  std::optional<std::string> player_;
  std::vector<std::string> kinds_;
  std::optional<std::string> position_;
  std::optional<std::string> facing_;
  std::optional<std::string> facing_unit_;
};

}  // namespace understudy
