find_package(tomlplusplus REQUIRED)

understudy_library(host PUBLIC understudy_base PRIVATE tomlplusplus::tomlplusplus)
