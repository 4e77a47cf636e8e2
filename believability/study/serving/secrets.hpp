#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace understudy::serving {

/// 64 bits of the system's entropy.
std::uint64_t entropy();

/// 32 hex digits that nobody can guess.
std::string new_secret();

/// What is stored in a secret's place, so that a copy of the folder lets nobody act as a judge.
std::string fingerprint(std::string_view secret);

/// Six capitals, easy to read out and never a word or a number.
std::string new_judge_code();

}  // namespace understudy::serving
