#include "believability/study/serving/folder_lock.hpp"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.hpp"

namespace understudy::serving {
namespace {

int open_folder(const StudyFolder& folder) {
  const int descriptor = open(folder.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0) return descriptor;
  const int cause = errno;
  if (cause == ENOENT || cause == ENOTDIR)
    throw Error("{}: is not a study's folder; make one with `understudy study new`", folder.path.string());
  throw Error("{}: cannot open it: {}", folder.path.string(), std::generic_category().message(cause));
}

/// 0, or the errno of the failure.
int try_lock(int descriptor, int kind) { return flock(descriptor, kind | LOCK_NB) == 0 ? 0 : errno; }

}  // namespace

FolderLock::FolderLock(const StudyFolder& folder) : descriptor_(open_folder(folder)) {
  int cause = try_lock(descriptor_, LOCK_EX);
  // is_taken() holds the lock for a moment, and so does a server that has just been told to stop.
  for (int tries = 0; cause == EWOULDBLOCK && tries < 25; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    cause = try_lock(descriptor_, LOCK_EX);
  }
  if (cause == 0) return;
  close(descriptor_);
  if (cause == EWOULDBLOCK)
    throw Error("{}: `understudy study serve` is running on it; stop that first", folder.path.string());
  throw Error("{}: cannot lock it: {}", folder.path.string(), std::generic_category().message(cause));
}

FolderLock::~FolderLock() { close(descriptor_); }

bool FolderLock::is_taken(const StudyFolder& folder) {
  const int descriptor = open_folder(folder);
  const bool taken = try_lock(descriptor, LOCK_SH) == EWOULDBLOCK;
  close(descriptor);
  return taken;
}

}  // namespace understudy::serving
