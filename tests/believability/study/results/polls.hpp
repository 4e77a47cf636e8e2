#pragma once

#include <sstream>

#include <fmt/core.h>

#include "believability/study/results/poll.hpp"

namespace understudy::test {

/// From lines of `CLIP PLAYER KIND ANSWERS`, with a letter for each judge: h for human, c for computer, . for no vote.
inline results::Poll poll_from(const std::string& grid, Protocol protocol = Protocol::each) {
  results::Poll poll;
  poll.protocol = protocol;
  std::istringstream words(grid);
  for (std::string clip, player, kind, answers; words >> clip >> player >> kind >> answers;) {
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (i == poll.judges.size()) poll.judges.push_back({fmt::format("j{}", i)});
      if (answers[i] != '.')
        poll.votes.push_back({poll.judges[i].name, clip, {player, *parse_kind(kind)}, answers[i] == 'h'});
    }
  }
  return poll;
}

/// `count` such lines, on clips of their own, with the answers moved on by one judge in each.
inline std::string rows(int count, const std::string& player, const std::string& kind, std::string answers) {
  std::string grid;
  for (int i = 0; i < count; ++i) {
    grid += fmt::format("{0}-{1} {0} {2} {3}\n", player, i, kind, answers);
    answers = answers.substr(1) + answers[0];
  }
  return grid;
}

}  // namespace understudy::test
