#pragma once

#include "sim_wolf/drawing/model.hpp"

namespace understudy::wolf::drawing::made_of {

inline constexpr Material steel{rgb(0x838d9c), 1};
inline constexpr Material gunmetal{rgb(0x555c68), 0.8F};
inline constexpr Material black_iron{rgb(0x2b2d33), 0.5F};
inline constexpr Material brass{rgb(0xe2b04a), 0.9F};
inline constexpr Material walnut{rgb(0x8a512a), 0.3F};
inline constexpr Material leather{rgb(0x6d4526), 0.15F};
inline constexpr Material skin{rgb(0xe6ab86), 0.08F};
inline constexpr Material linen{rgb(0xe8e0cc)};
inline constexpr Material hollow{rgb(0x101012)};

}  // namespace understudy::wolf::drawing::made_of
