#include "base/publication.hpp"

#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "base/stopping.hpp"

namespace understudy {
namespace {

/// What a file starts with if it is one of Understudy's own binary files or a study's votes; otherwise empty.
std::string signature_of(const fs::path& path) {
  const std::string start = InputFile(path).read(take_magic.size());
  return start.starts_with(take_magic.substr(0, 3)) || start == "SQLite f" ? start : "";
}

void check_same_type(const fs::path& destination, const fs::path& draft) {
  if (fs::exists(destination) && fs::file_size(destination) > 0 && signature_of(destination) != signature_of(draft)) {
    throw Error("{}: is another type of file, so it is not replaced; choose another name, or remove it",
                destination.string());
  }
}

}  // namespace

Publication::Publication() : outer_(std::exchange(open(), this)) {}

Publication::~Publication() {
  const Uninterrupted whole;
  open() = outer_;
  remove_drafts();
  forget_undo(this);
}

fs::path Publication::keep(const fs::path& file) {
  return kept_[file] = unused_path(file.parent_path(), file.stem().string() + ".kept", file.extension().string());
}

void Publication::publish() {
  const Uninterrupted whole;
  open() = outer_;
  for (const auto& [destination, draft] : drafts_) {
    check_replaceable(destination);
    if (!kept_.contains(destination)) check_same_type(destination, draft);
  }
  std::error_code failure;
  for (const auto& [file, kept] : std::exchange(kept_, {})) {
    fs::rename(file, kept, failure);
    if (failure) throw Error("{}: cannot keep it as {}: {}", file.string(), kept.string(), failure.message());
  }
  for (auto next = drafts_.begin(); next != drafts_.end(); next = drafts_.erase(next)) {
    fs::rename(next->second, next->first, failure);
    if (failure) throw Error("{}: cannot write it: {}", next->first.string(), failure.message());
  }
}

Publication*& Publication::open() {
  thread_local Publication* newest = nullptr;
  return newest;
}

fs::path Publication::adopt(fs::path draft, const fs::path& destination) {
  // Anew, so that a stop removes the drafts before the folders that were made for them.
  forget_undo(this);
  undo_at_stop(this, [this] { remove_drafts(); });
  return std::exchange(drafts_[destination], std::move(draft));
}

void Publication::remove_drafts() const {
  std::error_code ignored;
  for (const auto& [destination, draft] : drafts_) fs::remove(draft, ignored);
}

}  // namespace understudy
