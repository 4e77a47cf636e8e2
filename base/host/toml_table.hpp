#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace understudy {

/// A table in a user's TOML file. A getter gives none if its key is absent, and throws Error, with the file and line,
/// if the value has another type or is out of range.
class TomlTable {
 public:
  /// Throws Error if the file is not TOML, is over 1 MiB, or has a `version` other than this one.
  TomlTable(const fs::path& path, std::int64_t version);

  /// Throws Error at any other key, as that is a typing mistake.
  void allow_only(const std::vector<std::string>& keys) const;
  bool has(std::string_view key) const;
  std::vector<std::string> keys() const;

  std::optional<bool> flag(std::string_view key) const;
  std::optional<std::int64_t> integer(std::string_view key, std::int64_t low, std::int64_t high) const;
  std::optional<double> number(std::string_view key, double low = std::numeric_limits<double>::lowest(),
                               double high = std::numeric_limits<double>::max()) const;
  std::optional<std::vector<double>> numbers(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  std::optional<std::vector<std::string>> texts(std::string_view key) const;
  /// Text, a number or a flag, as it would be typed on a command line.
  std::optional<std::string> spelled(std::string_view key) const;
  std::optional<TomlTable> table(std::string_view key) const;
  /// Those under [[key]]; empty if it is absent.
  std::vector<TomlTable> tables(std::string_view key) const;

  /// Throws Error at the line of `key` or, if that is absent, of this table.
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

 private:
  struct View;
  explicit TomlTable(std::shared_ptr<const View> view) : view_(std::move(view)) {}

  std::shared_ptr<const View> view_;
};

/// Any UTF-8 as a TOML string, on several lines if it has several.
std::string toml_string(std::string_view text);

}  // namespace understudy
