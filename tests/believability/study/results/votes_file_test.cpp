#include "believability/study/results/votes_reader.hpp"
#include "believability/study/results/votes_writer.hpp"
#include "tests/believability/study/results/polls.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace understudy::results {
namespace {

const std::string header = "judge,clip,player,kind,answer";

Poll read(const std::string& text, const VotesOptions& options = {}) {
  const test::TempDir folder;
  write_file(folder / "votes.csv", text);
  return read_votes(folder / "votes.csv", options);
}

TEST_CASE("an export reads back as it was, whatever judges typed") {
  Poll poll = test::poll_from("c1 -x clone hc   c2 =y() bot ch", Protocol::pair);
  poll.rehearsal = true;
  poll.rules.margin = 7.0 / 100;
  poll.exclusions["j1"] = "failed 2 attention checks";
  for (Vote& vote : poll.votes) vote.other_clip = "c9";
  poll.votes[1].side = "second";
  poll.votes[1].confidence = 4;
  poll.votes[1].seconds = 61.25;
  poll.votes[0].reason = GENERATE(as<std::string>(), "one, two; three", "a\nb\n\nc", "a\r\nb", "say \"hi\"", "=1+1",
                                  "'=1", "@x", " spaced ", "NA", "動きが硬い", "a\njudge,clip\n", "a\x1a\x1b b");
  const Poll back = read(votes_csv(poll));
  CHECK(back.votes == poll.votes);
  CHECK(back.exclusions == poll.exclusions);
  CHECK(back.protocol == Protocol::pair);
  CHECK(back.rehearsal);
  CHECK(back.rules.margin == poll.rules.margin);
  CHECK(back.notices.empty());
}

TEST_CASE("no exported cell starts a formula") {
  Poll poll = test::poll_from("c1 +x bot h");
  poll.votes[0].reason = "=SUM(A1)";
  poll.judges[0].participant = "-5";
  poll.judges[0].answers = {{"games", "@home, daily"}, {"dropped", "yes"}};
  CHECK_THAT(votes_csv(poll), contains("j0,c1,\"'+x\",bot,human,,,,\"'=SUM(A1)\","));
  const std::vector<Question> questions{{"games"}, {"added"}};
  CHECK(judges_csv(poll, questions) ==
        "judge,participant,trials,finished,checks,failed_checks,excluded,rehearsal,answer_games,answer_added,"
        "answer_dropped\nj0,\"'-5\",0,no,0,0,,no,\"'@home, daily\",,yes\n");
}

TEST_CASE("votes are read as a spreadsheet saves them") {
  const Poll poll = read(
      "\xef\xbb\xbfOur test\r\n\r\nAnswer;Kind;Player;Clip;Judge;Seconds;Notes\r\n"
      " Human ;HUMAN;ann;1;7;12,5;\r\n;;;;;;\r\nAI;Bot;x;1;7;NA;late\r\n");
  CHECK(poll.votes == std::vector<Vote>{{.judge = "7", .clip = "1", .player = {"ann"}, .human = true, .seconds = 12.5},
                                        {.judge = "7", .clip = "1", .player = {"x", Kind::bot}}});
  CHECK(poll.protocol == Protocol::each);
  CHECK(poll.notices.empty());
}

TEST_CASE("the protocol and a rehearsal follow from the rows") {
  CHECK(read(header + ",other_clip\nj,c,x,bot,human,d\n").protocol == Protocol::pair);
  CHECK(read(header + ",Other Clip\nj,c,x,bot,human,d\n").votes.at(0).other_clip == "d");
  CHECK(read(header + "\nj,c,x,bot,human\n").protocol == Protocol::pair);
  CHECK(read(header + "\nj,c,x,bot,human\n", {Protocol::each}).protocol == Protocol::each);
  CHECK(read(header + "\nj,c,x,bot,human\nj,c,s,scripted,human\n").rehearsal);
  CHECK_FALSE(read(header + "\nj,c,ann,human,human\nj,c,s,scripted,human\n").rehearsal);
  CHECK_THROWS_WITH(read(header + ",other_clip\nj,c,x,bot,human,d\n", {Protocol::each}),
                    contains("leave out --protocol"));
}

TEST_CASE("what is doubtful in a file of votes is told") {
  const auto [rest, votes, notice] = GENERATE(table<std::string, std::size_t, std::string>({
      {"\nj,c,a,human,human\nj,d,a,human,\nj,e,a,human,NA\n", 1, "2 rows without an answer, first on line 3"},
      {"\nj,c,a,human,human\nj,c,a,human,human\n", 2, "of an earlier one, on line 3"},
      {"\nj,c,a,human,human\nJ,c,a,human,human\n", 2, "\"J\" and \"j\" count as two judges"},
      {",practice\nj,c,a,human,human,TRUE\nj,d,a,human,human,FALSE\n", 1, "on line 2: left out"},
      {",confidence\nj,c,a,human,human,80\n", 1, "other than 1 to 5"},
      {"\nj,c,x,bot,human\n", 1, "read as pairs"},
  }));
  const Poll poll = read(header + rest);
  CHECK(poll.votes.size() == votes);
  CHECK_THAT(poll.notices.at(0), contains(notice));
  CHECK_THAT(read(header + ",margin_points\nj,c,a,human,human,5\n", {.margin = 0.2}).notices.at(0),
             contains("chosen after the votes"));
}

TEST_CASE("a vote that is not clear is refused with its line") {
  const auto [rest, message] = GENERATE(table<std::string, std::string>({
      {"\nj,c,a,human,1\n", "votes.csv:2: the answer is \"1\"; write human or computer"},
      {"\nj,c,a,alien,human\n", ":2: the kind is \"alien\""},
      {"\n,c,a,human,human\n", ":2: the judge is empty"},
      {"\nj,c,a,human,human\nj,d,a,bot,human\n", ":3: the kind of \"a\" is not as on line 2"},
      {",other_clip\nj,c,x,bot,human,d\nj,e,x,bot,human,\n", ":3: whether there is an other_clip"},
      {",other_clip\nj,c,x,bot,human,d\nj,d,a,human,computer,c\n", ":3: this player's kind is human"},
      {",excluded\nj,c,a,human,human,\nj,d,a,human,human,yes\n", ":3: excluded, checks or failed_checks of judge"},
      {",rehearsal\nj,c,a,human,human,yes\n", "is a rehearsal, which has none"},
      {",margin_points\nj,c,a,human,human,0.1\n", ":2: margin_points is \"0.1\""},
      {"\nj,c,a,human,\n", "has no vote that counts"},
      {"s\nj,c,a,human,human\n", "no column is headed \"answer\""},
  }));
  CHECK_THROWS_WITH(read(header + rest), contains(message));
}

}  // namespace
}  // namespace understudy::results
