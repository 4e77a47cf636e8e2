find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

understudy_library(base PUBLIC cereal::cereal fmt::fmt Threads::Threads
  PRIVATE PkgConfig::zstd tomlplusplus::tomlplusplus ZLIB::ZLIB)
