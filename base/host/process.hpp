#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace understudy {

struct ProgramResult {
  int exit_code = 0;  ///< 128 plus the signal's number if a signal ended it.
  std::string out;
  std::string err;
};

/// Another program, started from an argument list and never through a shell.
class Process {
 public:
  /// Looks for `arguments[0]` on the PATH. Throws Error if it is not there.
  explicit Process(const std::vector<std::string>& arguments);
  /// Kills the program if it has not been waited for.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Feeds its standard input. False if it no longer reads; wait() then tells why.
  bool write(std::string_view bytes);
  /// What it has printed on its standard output so far.
  std::string output() const;
  void signal(int number) const;
  /// Closes its input and waits for it to end. Call once.
  ProgramResult wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  File out_;
  File err_;
  int input_ = -1;
  int id_ = 0;
};

ProgramResult run_program(const std::vector<std::string>& arguments, std::string_view input = {});

}  // namespace understudy
