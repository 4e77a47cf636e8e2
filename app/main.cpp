#include <csignal>
#include <exception>
#include <new>

#include "app/parser.hpp"

int main(int argc, char** argv) {
  using namespace understudy;
  // A file past the user's size limit is then a failed write, which is reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const Invocation invocation = parse_command_line(argc, argv);
    if (invocation.command == nullptr) return 0;
    Console console(invocation.json);
    return static_cast<int>(invocation.command->run(console));
  } catch (const std::bad_alloc&) {
    Console(false).error("there is not enough memory for this job");
  } catch (const fs::filesystem_error& error) {
    Console(false).error(error.path1().string() + ": " + error.code().message());
  } catch (const std::exception& error) {
    Console(false).error(error.what());
  }
  return static_cast<int>(Exit::bad_input);
}
