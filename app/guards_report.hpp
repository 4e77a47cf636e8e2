#pragma once

#include <optional>
#include <span>

#include "app/console.hpp"
#include "report/page.hpp"
#include "sim_wolf/evolution/account.hpp"

namespace understudy {

Table table_of(std::span<const wolf::TextColumn> columns);
Figure figure_of(const wolf::PolicySlices& slices);
Page page_of(const wolf::EvolutionAccount& account, const wolf::PolicySlices& slices, const std::string& check_command);

/// Writes all of the files or none. One in the way that differs may hold edits, so it is moved aside, with a warning;
/// gives where those went.
std::vector<std::string> write_keeping(const std::vector<std::pair<fs::path, std::string>>& texts, Console& console);

/// Throws Error unless a guards file may be written there.
void check_guards_path(const fs::path& path);
/// Throws Error unless a page may be written there.
void check_page_path(const fs::path& path);

}  // namespace understudy
