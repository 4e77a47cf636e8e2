#pragma once

#include <map>

#include "base/files.hpp"

namespace understudy {

/// Makes several files appear together or not at all. Until publish(), every Draft that this thread publishes, as in
/// write_file(), stays hidden and waits for it.
class Publication {
 public:
  Publication();
  /// Removes the drafts that still wait.
  ~Publication();
  Publication(const Publication&) = delete;
  Publication& operator=(const Publication&) = delete;

  /// Where the new contents of `destination` wait.
  const fs::path& draft_of(const fs::path& destination) const { return drafts_.at(destination); }
  /// Has publish() rename the file NAME.EXT to NAME.kept.EXT, or the next such name that is free, rather than replace
  /// it. Returns that name.
  fs::path keep(const fs::path& file);
  /// Throws Error as Draft::publish() does, and then before any file has changed.
  void publish();

 private:
  friend Draft;

  /// This thread's newest that is not yet published, if any.
  static Publication*& open();
  /// Returns any draft that it had for this destination, which is then the caller's to remove.
  fs::path adopt(fs::path draft, const fs::path& destination);
  void remove_drafts() const;

  Publication* outer_;
  std::map<fs::path, fs::path> drafts_;  ///< By destination.
  std::map<fs::path, fs::path> kept_;    ///< Likewise.
};

}  // namespace understudy
