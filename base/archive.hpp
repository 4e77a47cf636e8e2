#pragma once

#include <algorithm>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "base/error.hpp"

namespace understudy {

/// The only input archive in the project. It knows how many bytes are left, so that a false length allocates nothing.
class BoundedArchive : public cereal::PortableBinaryInputArchive {
 public:
  explicit BoundedArchive(std::istream& stream) : PortableBinaryInputArchive(stream), stream_(stream) {}

  void check_size(std::uint64_t size) const {
    if (size > static_cast<std::uint64_t>(stream_.rdbuf()->in_avail())) throw Error("a list is longer than its chunk");
  }

 private:
  std::istream& stream_;
};

template <class... Values>
std::string pack(const Values&... values) {
  std::ostringstream stream;
  using Archive = cereal::PortableBinaryOutputArchive;
  Archive(stream, Archive::Options::LittleEndian())(values...);
  return std::move(stream).str();
}

/// Throws Error if the bytes run out. Bytes left over are fields that a later version added.
template <class... Values>
void unpack(std::string_view bytes, Values&... values) {
  std::istringstream stream{std::string(bytes)};
  try {
    BoundedArchive archive(stream);
    archive(values...);
  } catch (const cereal::Exception&) {
    throw Error("a chunk ends too early");
  }
}

/// Calls `write` with successive vectors of the items, each few enough to pack into one chunk at 24 bytes an item.
template <class T>
void in_pieces(std::span<const T> items, const auto& write) {
  constexpr std::size_t most = 1 << 19;
  for (std::size_t begin = 0; begin < items.size(); begin += most) {
    const auto piece = items.subspan(begin, std::min(most, items.size() - begin));
    write(std::vector<T>(piece.begin(), piece.end()));
  }
}

}  // namespace understudy

namespace cereal {

/// cereal calls this after reading each length, before it resizes the container.
inline void epilogue(PortableBinaryInputArchive& archive, const SizeTag<size_type&>& tag) {
  static_cast<understudy::BoundedArchive&>(archive).check_size(tag.size);
}

/// An item may be far larger in memory than the one byte that its length vouches for, so these lists grow as they are
/// read.
template <class T>
  requires(!std::is_arithmetic_v<T>)
void load(PortableBinaryInputArchive& archive, std::vector<T>& items) {
  size_type size = 0;
  archive(make_size_tag(size));
  items.clear();
  while (items.size() < size) archive(items.emplace_back());
}

}  // namespace cereal
