#include "believability/study/serving/erasure.hpp"

#include <algorithm>

#include "believability/study/serving/invitations.hpp"
#include "tests/believability/study/serving/lab.hpp"

namespace understudy::test {
namespace {

using serving::Erase;

TEST_CASE("an erased judge is gone from the files, while the server runs and others go on") {
  const Lab lab(plain_settings(3));
  SimulatedJudge stays(lab);
  stays.reason = "a reason that stays";
  const std::vector<std::string> kept = stays.finish();
  const Votes before = lab.votes();
  SimulatedJudge leaves(lab, {{"participant", "participant-7"}});
  leaves.reason = "a reason that goes";
  leaves.finish();
  const std::string name = GENERATE(true, false) ? leaves.code() : "participant-7";

  CHECK(serving::erase_judge(lab.study, name, Erase::only_count).votes == 6);
  CHECK(lab.votes().votes.size() == 12);
  CHECK(lab.stores(leaves.reason));
  CHECK(serving::erase_judge(lab.study, name, Erase::for_good).judges == std::vector{leaves.code()});

  for (const std::string& trace : std::vector<std::string>{leaves.code(), leaves.reason, "participant-7"})
    CHECK_FALSE(lab.stores(trace));
  CHECK(lab.votes().votes == before.votes);
  CHECK(lab.votes().judges == before.judges);
  for (const std::string& video : SimulatedJudge(lab).finish()) CHECK(std::ranges::count(kept, video) == 0);
  CHECK(leaves.get("/api/state").status == 401);
}

TEST_CASE("an empty name erases none of the judges without a participant id") {
  const Lab lab(plain_settings(1));
  SimulatedJudge(lab).finish();
  CHECK(serving::erase_judge(lab.study, "", Erase::for_good).empty());
}

TEST_CASE("an erased trainer takes along their clips, their clone's, and all votes on them") {
  Lab lab(plain_settings(9, GENERATE(Protocol::each, Protocol::pair)), 9);
  const std::vector<std::optional<std::string>> guests{"ana", "ana"};
  const std::vector<std::string> invitations = serving::invite(lab.study, guests, [](const std::string&) {});
  SimulatedJudge ana(lab, {{"invite", invitations[0]}});
  ana.finish();
  SimulatedJudge(lab).finish();
  SimulatedJudge midway(lab);
  while (!lab.exhibit_of(midway.watch()[0]).shows_play_of("ana")) midway.vote(midway.ballot());

  std::vector<std::string> gone;
  for (const Exhibit& exhibit : lab.study.catalogue.exhibits) {
    for (const StudyClip& clip : exhibit.clips) {
      if (exhibit.shows_play_of("ana")) gone.push_back(clip.id);
    }
  }
  std::vector<Vote> kept = lab.votes().votes;
  const std::size_t lost = std::erase_if(
      kept, [&](const Vote& vote) { return vote.judge == ana.code() || std::ranges::count(gone, vote.clip) > 0; });

  CHECK_THROWS_WITH(serving::erase_trainer(lab.study, "ana", Erase::for_good), contains("stop that first"));
  lab.stop();
  CHECK(serving::erase_trainer(lab.study, "ana", Erase::only_count).votes == lost);
  CHECK(load_catalogue(lab.study.folder) == lab.study.catalogue);
  const serving::Erasure erasure = serving::erase_trainer(lab.study, "ana", Erase::for_good);
  CHECK(erasure.clips == (lab.study.settings.clips.protocol == Protocol::each ? 6 : 10));
  CHECK(erasure.votes == lost);
  CHECK(erasure.invitations == 2);
  CHECK(lab.votes().votes == kept);
  CHECK_FALSE(lab.stores("ana"));
  CHECK_FALSE(lab.stores(ana.code()));
  for (const std::string& id : gone) CHECK_FALSE(lab.stores(id.substr(1)));

  lab.restart();
  CHECK(lab.join({{"invite", invitations[1]}}).status == 403);
  CHECK(midway.post(midway.vote_path(), midway.ballot()).status != 200);
  midway.state = midway.get("/api/state").json();
  for (const std::string& video : midway.finish()) CHECK_FALSE(lab.exhibit_of(video).shows_play_of("ana"));
  CHECK(lab.votes().judges.at(0).trials == 9);
  CHECK(lab.votes().judges.at(1).finished);
}

}  // namespace
}  // namespace understudy::test
