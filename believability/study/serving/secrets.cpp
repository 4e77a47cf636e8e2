#include "believability/study/serving/secrets.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <sys/random.h>

#include "base/error.hpp"

namespace understudy::serving {

std::uint64_t entropy() {
  std::uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) throw Error("the system gives no random numbers");
  return bits;
}

std::string new_secret() { return fmt::format("{:016x}{:016x}", entropy(), entropy()); }

std::string fingerprint(std::string_view secret) {
  // SHA-1 will do: it must only be one-way, and its known collisions do not help to find a given secret.
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::uuid{})(secret.data(), secret.size()));
}

std::string new_judge_code() {
  constexpr std::string_view letters = "BCDFGHJKLMNPQRSTVWXZ";
  std::string code(6, ' ');
  for (char& letter : code) letter = letters[entropy() % letters.size()];
  return code;
}

}  // namespace understudy::serving
