#pragma once

#include <string>

#include "capture/logs/import.hpp"

/// How to read a game's logs, as a TOML file that a person edits. docs/your-own-game.md describes it.
namespace understudy {

inline constexpr std::int64_t schema_file_version = 1;

/// The settings of the summary, with comments on what was found. Reading it back gives the same takes.
std::string schema_file_text(const ImportSummary& summary);

/// Throws Error, with the line, at anything that it does not understand.
ImportSettings read_schema_file(const fs::path& path);

}  // namespace understudy
