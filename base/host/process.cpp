#include "base/host/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"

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

}  // namespace

// Output goes to files, so that a talkative program never blocks. Input is a socket, which unlike a pipe can be
// written without risking SIGPIPE.
Process::Process(const std::vector<std::string>& arguments)
    : out_(std::tmpfile(), std::fclose), err_(std::tmpfile(), std::fclose) {
  std::array<int, 2> ends{};
  if (!out_ || !err_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("cannot start {}: {}", arguments.at(0), std::generic_category().message(errno));
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);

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
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  close(input_);
  waitpid(id_, nullptr, 0);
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
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output(), contents_of(err_.get())};
}

ProgramResult run_program(const std::vector<std::string>& arguments, std::string_view input) {
  Process process(arguments);
  process.write(input);
  return process.wait();
}

}  // namespace understudy
