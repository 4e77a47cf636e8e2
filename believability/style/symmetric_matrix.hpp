#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace understudy {

/// A square table in which (a, b) and (b, a) are one number, stored once.
class SymmetricMatrix {
 public:
  explicit SymmetricMatrix(std::size_t size = 0) : size_(size), values_(size * (size + 1) / 2) {}

  std::size_t size() const { return size_; }
  double operator()(std::size_t a, std::size_t b) const { return values_[index(a, b)]; }
  double& operator()(std::size_t a, std::size_t b) { return values_[index(a, b)]; }

 private:
  static std::size_t index(std::size_t a, std::size_t b) {
    const std::size_t row = std::max(a, b);
    return row * (row + 1) / 2 + std::min(a, b);
  }

  std::size_t size_;
  std::vector<double> values_;
};

}  // namespace understudy
