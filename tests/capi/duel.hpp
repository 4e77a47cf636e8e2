#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include <understudy.h>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

/// A toy game that is played through the C interface.
namespace understudy::test {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;
using Values = std::vector<double>;

/// Throws, with the library's message, unless all is well. Unlike Catch2's macros, it serves on any thread.
void ok(understudy_status status);
/// Checks the status, and that the message has `cause` in it.
void check_refusal(understudy_status status, understudy_status expected, const std::string& cause);

Owned<understudy_schema> blank_schema(const char* game = "duel", double fps = 60);
void add_category(understudy_schema* schema, const char* name, const std::vector<const char*>& categories);
/// Attributes `range` (a number) and `foe` (calm, angry); the stick `move` and the button `block`.
Owned<understudy_schema> duel_schema();

/// With one scripted track, ana's.
understudy_recorder* open_recorder(const fs::path& folder, const understudy_schema* schema, const char* match = "bout");

/// The foe is angry in the last 25 frames of every 50 to 110.
std::vector<Values> duel_situations(std::size_t frames, std::uint64_t seed);

/// Learns every take in the folder as `folder/ana.graph`.
fs::path learn_takes(const fs::path& folder);
/// A graph, made once, of a trainer who blocks while the foe is angry, and otherwise goes either to (0.6, 0.8) or to
/// (-0.25, -0.5), by the toss of a coin.
const fs::path& duel_graph();

Owned<understudy_graph> graph_at(const fs::path& path, const understudy_schema* schema = duel_schema().get());
Owned<understudy_clone> clone_of(understudy_graph* graph, std::uint64_t seed = 1);
Values act(understudy_clone* clone, const Values& situation, std::size_t controls = 3);
std::vector<Values> play(understudy_clone* clone, const std::vector<Values>& situations);
std::string state_of(const understudy_clone* clone);

}  // namespace understudy::test
