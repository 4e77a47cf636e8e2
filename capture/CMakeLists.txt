find_package(Boost 1.74 REQUIRED CONFIG)

understudy_core_library(capture PUBLIC understudy_base PRIVATE Boost::headers)
