#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "sim_wolf/rules/policy.hpp"

namespace understudy::wolf {

/// Guards that a network drives.
struct Guards {
  std::string name;
  Policy policy;
};

/// Of the authored table. The first call trains the network.
const Guards& hgnn();
/// Of the table that `evolve` makes with its defaults. The first call trains the network.
const Guards& gagnn();
/// Trains a network on a guards file's table, and names the guards by the file's stem. Throws Error, by line.
Guards load_guards(const fs::path& path);

/// One line of ASCII, of 10 to 25 kB as a rule, for a take's setup.
std::string policy_text(const Policy& policy);
/// Throws Error unless `text` is a whole policy, of a version that it knows.
Policy read_policy(std::string_view text);

}  // namespace understudy::wolf
