#pragma once

#include <optional>
#include <span>

#include "report/page.hpp"
#include "sim_wolf/evolution/account.hpp"

namespace understudy {

Table table_of(std::span<const wolf::TextColumn> columns);
Figure figure_of(const wolf::PolicySlices& slices);
Page page_of(const wolf::EvolutionAccount& account, const wolf::PolicySlices& slices, std::optional<double> target);

/// Throws Error unless a guards file may be written there.
void check_guards_path(const fs::path& path);
/// Throws Error unless a page may be written there.
void check_page_path(const fs::path& path);

}  // namespace understudy
