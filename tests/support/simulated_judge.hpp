#pragma once

#include <functional>
#include <vector>

#include "tests/support/http_client.hpp"

namespace understudy::test {

/// A study that is being served.
struct Venue {
  std::uint16_t port = 0;
  std::function<void(double)> wait;  ///< Lets this many seconds pass on the server's clock.
};

/// The body of a request to join: `link` with a key that was not used before.
std::string arrival(nlohmann::json link = nlohmann::json::object());

/// Sends what the judges' page would. All but get() and post() throw Error if the server refuses.
class SimulatedJudge {
 public:
  /// Joins, and goes on to the first trial. Keeps the reference, so the port may change.
  explicit SimulatedJudge(const Venue& venue, const nlohmann::json& link = nlohmann::json::object());

  Reply get(const std::string& path);
  Reply post(const std::string& path, const nlohmann::json& body);

  /// Fetches the trial's videos, returns them, and lets their time pass.
  std::vector<std::string> watch();
  /// A vote of "human" for every player or of the second clip, or the opposite. At an attention check it is what the
  /// notice demands, if the judge is attentive.
  nlohmann::json ballot(bool yes = true) const;
  std::string vote_path() const;
  void vote(const nlohmann::json& ballot);
  /// Watches and votes, and returns the videos.
  std::vector<std::string> answer(bool yes = true);
  /// Answers all that is left, and returns the first video of each real trial.
  std::vector<std::string> finish(bool yes = true);

  std::string code() const { return state.at("judge"); }
  bool done() const { return state.at("stage") == "done"; }

  bool attentive = true;
  std::string reason;
  std::string token;
  nlohmann::json state;
  std::string received;  ///< Every byte from the server.

 private:
  Reply noted(Reply reply);

  const Venue& venue_;
};

}  // namespace understudy::test
