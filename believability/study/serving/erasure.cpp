#include "believability/study/serving/erasure.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "base/publication.hpp"
#include "believability/study/serving/store.hpp"

namespace understudy::serving {
namespace {

std::size_t deleted(Database& store, std::string_view sql, std::initializer_list<SqlValue> values) {
  store.run(sql, values);
  return store.value("SELECT changes()").count();
}

void delete_judges(Database& store, const std::vector<SqlRow>& ids, Erasure& erasure) {
  for (const SqlRow& id : ids) {
    const SqlRow judge = store.run("SELECT code, fingerprint FROM judges WHERE id = ?", {id[0]}).at(0);
    erasure.judges.push_back(judge[0].text());
    erasure.votes += deleted(store, "DELETE FROM votes WHERE judge = ?", {id[0]});
    erasure.invitations += deleted(store, "DELETE FROM invitations WHERE fingerprint = ?", {judge[1]});
    store.run("DELETE FROM judges WHERE id = ?", {id[0]});
  }
}

/// Answered trials stay, without their clips, so that no judge comes to be excluded for having answered too few.
void delete_clip(Database& store, const std::string& id, Erasure& erasure) {
  erasure.votes += deleted(store, "DELETE FROM votes WHERE clip = ?", {id});
  store.run("DELETE FROM trials WHERE first_clip = ? AND answered_at IS NULL", {id});
  store.run("UPDATE trials SET first_clip = '', second_clip = '' WHERE first_clip = ?", {id});
  store.run("DELETE FROM tally WHERE first_clip = ?", {id});
}

/// Runs `change` in a transaction. If that is to last, the file is then written afresh and its log emptied, since both
/// keep old copies of rows.
void change_store(const StudyFolder& folder, Erase mode, const std::function<void(Database&)>& change) {
  if (!fs::exists(folder.votes())) return;
  Database store = open_store(folder);
  Transaction transaction(store, Database::Access::write);
  change(store);
  if (mode == Erase::only_count) return;
  transaction.commit();
  store.run_script("VACUUM");
  // SQLite does not wait for a checkpoint that the server has begun.
  for (int tries = 0; tries < 3; ++tries) {
    if (!store.value("PRAGMA wal_checkpoint(TRUNCATE)").flag()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  throw Error("{}: another program is reading it, which keeps erased rows in the file; close that and erase again",
              folder.votes().string());
}

}  // namespace

Erasure erase_judge(const Study& study, const std::string& code_or_participant, Erase mode) {
  Erasure erasure;
  change_store(study.folder, mode, [&](Database& store) {
    std::vector<SqlRow> ids = store.run("SELECT id FROM judges WHERE code = upper(?)", {code_or_participant});
    if (ids.empty())
      ids = store.run("SELECT id FROM judges WHERE participant = ? AND participant != ''", {code_or_participant});
    delete_judges(store, ids, erasure);
  });
  return erasure;
}

Erasure erase_trainer(const Study& study, const std::string& trainer, Erase mode) {
  const DirectoryLock lock = lock_study(study.folder);
  Catalogue kept = study.catalogue;
  kept.exhibits.clear();
  std::vector<StudyClip> clips;
  for (const Exhibit& exhibit : study.catalogue.exhibits) {
    if (exhibit.shows_play_of(trainer)) {
      clips.insert(clips.end(), exhibit.clips.begin(), exhibit.clips.end());
    } else {
      kept.exhibits.push_back(exhibit);
    }
  }

  // Drafted first, so that a full disk leaves the study whole, and published last, as it alone says which clips are
  // theirs.
  Publication catalogue;
  if (mode == Erase::for_good && !clips.empty()) save_catalogue(kept, study.folder);

  Erasure erasure{.clips = clips.size()};
  change_store(study.folder, mode, [&](Database& store) {
    delete_judges(store, store.run("SELECT id FROM judges WHERE trainer = ?", {trainer}), erasure);
    erasure.invitations += deleted(store, "DELETE FROM invitations WHERE trainer = ?", {trainer});
    for (const StudyClip& clip : clips) delete_clip(store, clip.id, erasure);
  });
  if (mode == Erase::only_count || clips.empty()) return erasure;
  for (const StudyClip& clip : clips) erase_file(study.folder.video(clip));
  catalogue.publish();
  return erasure;
}

void erase_file(const fs::path& file) {
  std::error_code failure;
  if (fs::is_symlink(file, failure)) erase_file(fs::canonical(file, failure));
  fs::remove(file, failure);
  if (failure) throw Error("{}: cannot erase it: {}; mend that and erase again", file.string(), failure.message());
}

std::vector<fs::path> stray_files(const Study& study) {
  const StudyFolder& folder = study.folder;
  std::set<fs::path> own{folder.settings(), folder.catalogue(), folder.votes(), folder.votes() += "-wal",
                         folder.votes() += "-shm"};
  for (const Exhibit& exhibit : study.catalogue.exhibits) {
    for (const StudyClip& clip : exhibit.clips) own.insert(folder.video(clip));
  }
  std::vector<fs::path> strays;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder.path, fs::directory_options::skip_permission_denied)) {
    if (!entry.is_directory() && !own.contains(entry.path())) strays.push_back(entry.path());
  }
  std::ranges::sort(strays);
  return strays;
}

}  // namespace understudy::serving
