#pragma once

#include <optional>
#include <span>
#include <vector>

#include "replay/case_index.hpp"
#include "replay/editing/condition.hpp"

namespace understudy {

/// One decision of a clone, and what it rested on.
struct Account {
  std::size_t frame = 0;  ///< An index into the track.
  std::vector<double> situation;
  Explanation explanation;
  std::uint32_t chosen = 0;  ///< A case of the graph.
};

/// What the clone would start at this frame after the track's past, drawn by `seed`. The track is in a schema that
/// extends the index's. `changes` are imposed on that frame's situation.
Account account_at(const CaseIndex& index, const Track& track, std::size_t frame, std::uint64_t seed,
                   std::span<const Condition> changes = {});

/// If a clone with this seed plays the whole track as recorded, its very decision behind the action at this frame.
std::optional<Account> own_account_at(const CaseIndex& index, const Track& track, std::size_t frame,
                                      std::uint64_t seed);

}  // namespace understudy
