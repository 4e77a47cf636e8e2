#include "base/host/directory_lock.hpp"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.hpp"

namespace understudy {
namespace {

int open_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) throw Error("{}: cannot open it: {}", folder.string(), std::generic_category().message(errno));
  return descriptor;
}

/// 0, or the errno of the failure.
int try_lock(int descriptor, int kind) { return flock(descriptor, kind | LOCK_NB) == 0 ? 0 : errno; }

}  // namespace

DirectoryLock::DirectoryLock(const fs::path& folder, std::string_view holder) : descriptor_(open_folder(folder)) {
  int cause = try_lock(descriptor_, LOCK_EX);
  // is_taken() holds the lock for a moment, and so does a process that has just been told to stop.
  for (int tries = 0; cause == EWOULDBLOCK && tries < 25; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    cause = try_lock(descriptor_, LOCK_EX);
  }
  if (cause == 0) return;
  close(descriptor_);
  if (cause == EWOULDBLOCK) throw Error("{}: `{}` is running on it; stop that first", folder.string(), holder);
  throw Error("{}: cannot lock it: {}", folder.string(), std::generic_category().message(cause));
}

DirectoryLock::~DirectoryLock() { close(descriptor_); }

bool DirectoryLock::is_taken(const fs::path& folder) {
  const int descriptor = open_folder(folder);
  const bool taken = try_lock(descriptor, LOCK_SH) == EWOULDBLOCK;
  close(descriptor);
  return taken;
}

}  // namespace understudy
