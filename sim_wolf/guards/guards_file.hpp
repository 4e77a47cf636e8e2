#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "sim_wolf/rules/policy.hpp"

namespace understudy::wolf {

/// One of the pairs that a network is trained on.
struct GuardRow {
  Glimpse glimpse;
  Behaviour behaviour = Behaviour::stand;
  std::size_t line = 0;  ///< In its file.
};

/// It holds no weights, which could go stale: the network follows from the table.
struct GuardsFile {
  std::string name;
  std::string source;  ///< What messages call it.
  std::string text;    ///< All of it.
  std::string about;
  std::vector<GuardRow> rows;  ///< At least one, and no two that contradict each other.
};

/// As a guards file spells them.
std::string_view word_for(Weapon weapon);
std::string_view word_for(Behaviour behaviour);

/// These throw Error, by line, at any mistake.
GuardsFile parse_guards_file(std::string text, const fs::path& source);
GuardsFile read_guards_file(const fs::path& path);
/// `who` is "hgnn", "gagnn" or a path.
GuardsFile find_guards_file(const std::string& who);

/// `made` is a JSON object, on one line, that says how.
std::string guards_file_text(std::string_view about, std::string_view made, std::span<const GuardRow> rows);

}  // namespace understudy::wolf
