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

/// Writes a file. One in its place that differs may hold edits, so it is moved aside, with a warning; gives where to.
std::optional<fs::path> write_keeping(const fs::path& path, std::string_view bytes, Console& console);

/// Throws Error unless a guards file may be written there.
void check_guards_path(const fs::path& path);
/// Throws Error unless a page may be written there.
void check_page_path(const fs::path& path);

}  // namespace understudy
