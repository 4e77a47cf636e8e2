find_package(tomlplusplus REQUIRED)

understudy_library(replay PUBLIC understudy_capture PRIVATE tomlplusplus::tomlplusplus)
