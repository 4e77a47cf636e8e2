#pragma once

#include <optional>
#include <string>

#include "believability/study/catalogue.hpp"
#include "believability/study/votes.hpp"

namespace understudy {

/// The votes of one moment, also while the server runs, in a read-only folder, or before any vote. Throws Error if
/// their file is damaged or too new.
Votes load_votes(const Study& study);

/// The rules as study.toml spells them, on one line.
std::string rules_text(const Rules& rules);

/// A warning if study.toml has other rules than `frozen`, which are the ones that hold.
std::optional<std::string> overridden_rules_notice(const Study& study, const Rules& frozen);

bool has_real_votes(const StudyFolder& folder);

/// For when the clips are made again: drops pilot runs and whoever has yet to vote, and keeps invitations. Throws Error
/// if a server is running on the folder, or there is a real vote.
void forget_unvoted_trials(const StudyFolder& folder);

}  // namespace understudy
