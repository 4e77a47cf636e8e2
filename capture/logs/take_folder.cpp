#include "capture/logs/take_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <tuple>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/stopping.hpp"
#include "base/text.hpp"
#include "capture/logs/names.hpp"
#include "capture/take_file.hpp"

namespace understudy {
namespace {

constexpr std::string_view drafts = "takes";

std::string stem_for(std::string_view match) {
  const std::string safe = lower_case(safe_file_name(match));
  return safe == match ? safe : fmt::format("{}-{:012x}", safe, Hasher().add(match).value() >> 16);
}

bool same_bytes(const fs::path& a, const fs::path& b) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream first(a, std::ios::binary);
  std::ifstream second(b, std::ios::binary);
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

bool same_track(const Track& a, const Track& b) {
  const Schema both = merged(a.schema, b.schema);
  const auto frames_of = [](const Track& track) {
    return std::tie(track.player, track.numbers, track.controls, track.actions, track.rewards, track.starts);
  };
  const auto same_value = [](double x, double y) { return x == y || (is_unknown(x) && is_unknown(y)); };
  const Track first = conformed(a, both);
  const Track second = conformed(b, both);
  return a.schema.pose == b.schema.pose && frames_of(first) == frames_of(second) &&
         std::ranges::equal(first.situations, second.situations, same_value);
}

/// How the take that is there differs from the new one, and what to do; empty if their play is the same. A take lists
/// the actions and categories of its whole import, so one more log can change its bytes and not its play.
std::string difference(const fs::path& existing, const fs::path& draft) {
  constexpr const char* in_play = "; leave its log out";
  if (!fs::is_regular_file(existing)) return in_play;
  if (same_bytes(existing, draft)) return "";
  try {
    const Take old = load_take(existing);
    const Take fresh = load_take(draft);
    for (const Attribute& attribute : fresh.tracks.front().schema.attributes) {
      if (!old.tracks.empty() && !find_attribute(old.tracks.front().schema, attribute.name))
        return fmt::format(": it lacks {0}; give --ignore {0}", in_quotes(attribute.name));
    }
    if (old.match == fresh.match && std::ranges::equal(old.tracks, fresh.tracks, same_track)) return "";
    return old.notes == fresh.notes ? in_play : ": it has other bins; give the schema file that it was imported with";
  } catch (const Error&) {
    return in_play;  // It is no take, or has other controls or another pace.
  }
}

}  // namespace

TakeFolder::TakeFolder(fs::path folder) : folder_(std::move(folder)) {
  const Uninterrupted whole;
  std::error_code error;
  for (fs::path part = folder_; part.has_relative_path() && !fs::exists(fs::symlink_status(part, error));) {
    created_.push_back(part);
    part = part.parent_path();
  }
  fs::create_directories(folder_, error);
  std::string scratch = (folder_ / ".import-XXXXXX").string();
  if (!error && mkdtemp(scratch.data()) == nullptr) error.assign(errno, std::generic_category());
  if (error) {
    clean_up();
    throw Error("{}: cannot write takes there: {}", folder_.string(), error.message());
  }
  scratch_ = scratch;
  undo_at_stop(this, [this] { clean_up(); });
}

TakeFolder::~TakeFolder() {
  const Uninterrupted whole;
  clean_up();
  forget_undo(this);
}

void TakeFolder::clean_up() const {
  std::error_code ignored;
  if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
  for (const fs::path& folder : created_) fs::remove(folder, ignored);
}

fs::path TakeFolder::destination(std::string_view match) const { return folder_ / (stem_for(match) + ".take"); }

// Without the extension, the drafts of a killed import are never found as takes.
fs::path TakeFolder::draft(std::string_view match) const { return scratch_ / drafts / stem_for(match); }

bool TakeFolder::is_already_there(std::string_view match) const {
  const fs::path existing = destination(match);
  if (!fs::exists(fs::symlink_status(existing))) return false;
  if (const std::string how = difference(existing, draft(match)); !how.empty()) {
    throw Error("{} exists and differs from match {} as read now{}, or import into another folder", existing.string(),
                in_quotes(match), how);
  }
  fs::remove(draft(match));
  return true;
}

void TakeFolder::publish() const {
  const Uninterrupted whole;
  std::vector<fs::path> published;
  try {
    for (const fs::path& draft : fs::directory_iterator(scratch_ / drafts)) {
      const fs::path take = folder_ / draft.filename().concat(".take");
      if (fs::exists(take)) throw Error("{} appeared during the import; import again", take.string());
      fs::rename(draft, take);
      published.push_back(take);
    }
  } catch (...) {
    std::error_code ignored;
    for (const fs::path& take : published) fs::remove(take, ignored);
    throw;
  }
}

}  // namespace understudy
