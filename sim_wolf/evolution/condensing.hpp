#pragma once

#include <span>

#include "sim_wolf/rules/policy.hpp"

namespace understudy::wolf {

/// The paper's rule: the mean of the genes, rounded down if the mode is below it or tied, and otherwise up.
/// Needs a gene.
Behaviour condense_by_mean(std::span<const Behaviour> genes);

}  // namespace understudy::wolf
