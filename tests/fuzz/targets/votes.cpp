#include <cmath>

#include "believability/study/results/results.hpp"
#include "believability/study/results/votes_reader.hpp"
#include "tests/fuzz/targets/scratch.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/paths.hpp"

namespace understudy::fuzz {
namespace {

/// A last byte of `<` or `>` stands for --protocol each or pair.
void try_votes(std::string_view input) {
  results::VotesOptions options;
  if (input.ends_with('<') || input.ends_with('>')) {
    options.protocol = input.ends_with('<') ? Protocol::each : Protocol::pair;
    input.remove_suffix(1);
  }
  const fs::path file = scratch_file(input.starts_with('{') ? "votes.jsonl" : "votes.csv", input);
  const results::Results found = results::results_of(results::read_votes(file, options));
  for (const results::Finding& finding : found.players) {
    require(finding.judge_mean >= 0 && finding.judge_mean <= 1 && std::isfinite(finding.judge_sd) &&
                (!finding.comparison || std::isfinite(finding.comparison->d_prime)),
            "a player's figures are numbers");
  }
}

std::vector<std::string> votes_seeds() {
  std::string each = "judge,clip,player,kind,answer,side,confidence,pilot\n";
  std::string mirrored = "judge;clip;player;kind;answer\n";
  for (int i = 0; i < 12; ++i) {
    each += fmt::format("j{},c{},p{},{},{},{},{},no\n", i / 4, i % 4, i % 2, i % 2 == 0 ? "human" : "clone",
                        i % 3 == 0 ? "computer" : "human", i % 4 < 2 ? "Red" : "Blue", 1 + i % 5);
    mirrored += fmt::format("j{};c{};p{};{};{}\n", i / 4, i % 4 / 2, i % 2, i % 2 == 0 ? "person" : "ai",
                            i % 2 == i / 8 ? "human" : "bot");
  }
  return {test::contents(sample("v1-votes.csv")), each, mirrored + ">",
          R"({"judge": "j1", "clip": 1, "player": "p", "kind": "bot", "answer": "human", "seconds": 2.5})"};
}

}  // namespace

const Target votes{"votes", try_votes, votes_seeds};

}  // namespace understudy::fuzz
