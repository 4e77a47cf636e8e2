#include "base/host/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/stopping.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX puts it in no header.

namespace understudy {
namespace {

std::string contents_of(std::FILE* file) {
  std::string text;
  std::array<char, 1 << 14> piece{};
  for (ssize_t count = 0; (count = pread(fileno(file), piece.data(), piece.size(), off_t(text.size()))) > 0;) {
    text.append(piece.data(), count);
  }
  return text;
}

/// Not on a disk, where a lack of room would cut off a program's output, and its complaint about that too.
std::FILE* file_in_memory() {
  const int descriptor = memfd_create("output", MFD_CLOEXEC);
  return descriptor < 0 ? std::tmpfile() : fdopen(descriptor, "r+");
}

/// The limit on a file's size holds in memory too.
bool may_be_cut_off(const std::string& output) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && output.size() >= limit.rlim_cur;
}

int reap(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void kill_and_reap(pid_t id) {
  kill(id, SIGKILL);
  reap(id);
}

}  // namespace

// Output goes to files, so that a talkative program never blocks. Input is a socket, which unlike a pipe can be
// written without risking SIGPIPE.
Process::Process(const std::vector<std::string>& arguments)
    : out_(file_in_memory(), std::fclose), err_(file_in_memory(), std::fclose) {
  std::array<int, 2> ends{};
  if (!out_ || !err_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("cannot start {}: {}", arguments.at(0), std::generic_category().message(errno));
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);

  const Uninterrupted whole;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err_.get()), STDERR_FILENO);
  const int failure = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (failure != 0) {
    close(ends[1]);
    throw Error(
        "cannot start {}: {}", arguments[0],
        failure == ENOENT ? "it is not installed, or not on the PATH" : std::generic_category().message(failure));
  }
  input_ = ends[1];
  undo_at_stop(this, [id = id_] { kill_and_reap(id); });
}

Process::~Process() {
  if (id_ == 0) return;
  const Uninterrupted whole;
  forget_undo(this);
  kill_and_reap(id_);
  close(input_);
}

bool Process::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

std::string Process::output() const { return contents_of(out_.get()); }

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

ProgramResult Process::wait() {
  close(input_);
  // Until it is reaped its id is no other program's, so a stop may still kill it.
  siginfo_t ending{};
  while (waitid(P_PID, id_, &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
  }
  const Uninterrupted whole;
  forget_undo(this);
  ProgramResult result{reap(std::exchange(id_, 0)), output(), contents_of(err_.get())};
  if (may_be_cut_off(result.out) || may_be_cut_off(result.err)) {
    return {128 + SIGXFSZ, "", std::generic_category().message(EFBIG)};
  }
  return result;
}

ProgramResult run_program(const std::vector<std::string>& arguments, std::string_view input) {
  Process process(arguments);
  process.write(input);
  return process.wait();
}

}  // namespace understudy
