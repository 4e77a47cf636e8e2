#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace understudy {

/// "1 take", "12,000 takes". `plural` is needed only where adding an s is wrong.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// "a", "a and b", "a, b and c"; past `most` items, "a, b, c and 9 more".
std::string listed(std::span<const std::string> items, std::string_view conjunction = "and", std::size_t most = 12);

/// Minutes and seconds, as "2:05".
std::string clock_time(double seconds);

/// The text with ASCII letters in lower case.
std::string lower_case(std::string_view text);

}  // namespace understudy
