#include "replay/editing/account.hpp"

#include <algorithm>

#include "replay/clone.hpp"

namespace understudy {

Account account_at(const CaseIndex& index, const Track& track, std::size_t frame, std::uint64_t seed,
                   std::span<const Condition> changes) {
  Clone clone(index, seed);
  for (std::size_t i = 0; i < frame; ++i) clone.follow(track.situation(i), track.actions[i], starts_sample(track, i));
  const Situation recorded = track.situation(frame);
  Account account{.frame = frame, .situation = {recorded.begin(), recorded.end()}};
  impose(changes, account.situation, index.schema());
  account.explanation = clone.explain(account.situation);
  // A clone that has only followed has no case to go on with, so it starts one.
  account.chosen = clone.act(account.situation).case_index;
  return account;
}

std::optional<Account> own_account_at(const CaseIndex& index, const Track& track, std::size_t frame,
                                      std::uint64_t seed) {
  Clone clone(index, seed);
  Clone deciding = clone;
  Account account;
  for (std::size_t i = 0; i < track.size(); ++i) {
    const Clone before = clone;
    const Decision decision = clone.act(track.situation(i));
    if (!std::ranges::equal(decision.controls, track.controls_at(i))) return std::nullopt;
    if (!decision.starts || i > frame) continue;
    deciding = before;
    account.frame = i;
    account.chosen = decision.case_index;
  }
  const Situation situation = track.situation(account.frame);
  account.situation.assign(situation.begin(), situation.end());
  account.explanation = deciding.explain(situation);
  return account;
}

}  // namespace understudy
