#include "believability/study/serving/stored_votes.hpp"

#include "base/error.hpp"
#include "believability/study/serving/store.hpp"

namespace understudy {

using serving::Database;
using serving::Transaction;

Votes load_votes(const Study& study) {
  std::optional<Database> store = serving::read_store(study.folder);
  if (!store) return {study.catalogue.made_with.protocol, study.catalogue.rehearsal, study.settings.rules};
  const Transaction snapshot(*store, Database::Access::read);
  return serving::votes_in(*store, study);
}

std::string rules_text(const Rules& rules) {
  return fmt::format("margin = {:g}, max_failed_checks = {}, min_trials = {}", 100 * rules.margin,
                     rules.max_failed_checks, rules.min_trials);
}

std::optional<std::string> overridden_rules_notice(const Study& study, const Rules& frozen) {
  if (study.settings.rules == frozen) return std::nullopt;
  return fmt::format("{}: its rules differ from those frozen at the first real vote, and are ignored. These hold: {}",
                     study.folder.settings().string(), rules_text(frozen));
}

bool has_real_votes(const StudyFolder& folder) {
  std::optional<Database> store = serving::read_store(folder);
  return store && serving::has_votes(*store);
}

void forget_unvoted_trials(const StudyFolder& folder) {
  if (!fs::exists(folder.votes())) return;
  const DirectoryLock lock = serving::lock_study(folder);
  Database store = serving::open_store(folder);
  Transaction transaction(store, Database::Access::write);
  if (serving::has_votes(store))
    throw Error("{}: has real votes, so its clips cannot change; make a new study", folder.path.string());
  store.run_script("DELETE FROM judges; DELETE FROM tally");
  transaction.commit();
}

}  // namespace understudy
