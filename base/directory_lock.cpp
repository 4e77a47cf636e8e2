#include "base/directory_lock.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.hpp"

namespace understudy {

DirectoryLock::DirectoryLock(const fs::path& folder, std::string_view holder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  if (descriptor_ >= 0) close(descriptor_);
  if (cause == EWOULDBLOCK) throw Error("{}: `{}` is running on it; stop that first", folder.string(), holder);
  throw Error("{}: cannot lock it: {}", folder.string(), std::generic_category().message(cause));
}

DirectoryLock::~DirectoryLock() { close(descriptor_); }

}  // namespace understudy
