#pragma once

#include <string>

#include "report/page.hpp"

namespace understudy {

/// The table in aligned columns, for a terminal, without a last line break.
std::string as_text(const Table& table);

}  // namespace understudy
