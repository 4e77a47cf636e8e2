cmake_minimum_required(VERSION 3.25)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  # Not -O3, to keep a first build short.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build")
endif()
project(Understudy VERSION 0.1.0 DESCRIPTION "Record players, clone them, test who can tell" LANGUAGES C CXX)

option(UNDERSTUDY_PROGRAM "Build the program, and not only libunderstudy" ${PROJECT_IS_TOP_LEVEL})
option(UNDERSTUDY_TESTS "Build the tests" OFF)
option(UNDERSTUDY_BENCHMARKS "Build the benchmarks" OFF)
option(UNDERSTUDY_WERROR "Treat warnings as errors" OFF)
option(UNDERSTUDY_UNITY "Compile each folder as one file: quicker from cold, slower after an edit" ON)
set(UNDERSTUDY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/targets.cmake)

# A folder may link only to those before it; docs/architecture.md has the arrows.
set(folders base capture replay capi)
if(UNDERSTUDY_PROGRAM)
  list(APPEND folders base/host report capture/logs replay/learning replay/editing agents sim_boxing sim_wolf
    believability view app)
  set(UNDERSTUDY_FMT fmt::fmt)
else()
  # One library less for a game to ship.
  set(UNDERSTUDY_FMT fmt::fmt-header-only)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()
if(UNDERSTUDY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(UNDERSTUDY_BENCHMARKS)
  add_subdirectory(bench)
endif()
