/// Preloaded into `understudy`, this makes something go wrong at an exact step, with no timing involved. A step is the
/// creation of a file or the start of another program, and each is noted on stderr. FAULT_STEP counts them from 1, and
/// FAULT is what happens there:
///
///   SIGINT, SIGTERM, SIGHUP  that signal arrives
///   limit                    from then on no file grows past a few bytes
///   full                     the same, but a stream's writes fail as on a full disk

#include <atomic>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>

namespace {

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

const std::string fault = setting("FAULT");
const int fault_step = std::stoi("0" + setting("FAULT_STEP"));
// ffmpeg and Graphviz run without this, and inherit only the limit.
const int unloaded = unsetenv("LD_PRELOAD");
std::atomic<int> steps = 0;

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// Whether the fault has struck, here or earlier.
bool step(const char* what) {
  const int number = ++steps;
  dprintf(STDERR_FILENO, "step: %s\n", what);
  if (number != fault_step) return fault_step != 0 && number > fault_step;
  if (fault.starts_with("SIG")) {
    std::raise(fault == "SIGINT" ? SIGINT : fault == "SIGTERM" ? SIGTERM : SIGHUP);
  } else {
    const rlimit few_bytes{40, 40};
    setrlimit(RLIMIT_FSIZE, &few_bytes);
  }
  return true;
}

int open_by(const char* name, const char* path, int flags, std::va_list rest) {
  const bool creates = (flags & O_CREAT) != 0;
  const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
  const int descriptor = real<int(const char*, int, ...)>(name)(path, flags, mode);
  if (creates && descriptor >= 0) step(path);
  return descriptor;
}

}  // namespace

// The C library's own parameters have reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

std::FILE* fopen(const char* path, const char* mode) {
  std::FILE* file = real<decltype(fopen)>("fopen")(path, mode);
  if (file != nullptr && mode[0] == 'w' && step(path) && fault == "full") {
    const int full = open("/dev/full", O_WRONLY);
    dup2(full, fileno(file));
    close(full);
  }
  return file;
}

int open(const char* path, int flags, ...) {
  std::va_list rest;
  va_start(rest, flags);
  const int descriptor = open_by("open", path, flags, rest);
  va_end(rest);
  return descriptor;
}

int open64(const char* path, int flags, ...) {
  std::va_list rest;
  va_start(rest, flags);
  const int descriptor = open_by("open64", path, flags, rest);
  va_end(rest);
  return descriptor;
}

int posix_spawnp(pid_t* id, const char* program, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const* arguments, char* const* environment) {
  step(program);
  return real<decltype(posix_spawnp)>("posix_spawnp")(id, program, actions, attributes, arguments, environment);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
