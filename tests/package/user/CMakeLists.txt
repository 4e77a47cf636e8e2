# A game in C alone, which finds the library or, given REPOSITORY, fetches it.
cmake_minimum_required(VERSION 3.25)
project(User C)

if(REPOSITORY)
  enable_language(CXX)
  include(FetchContent)
  FetchContent_Declare(Understudy GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(Understudy)
else()
  find_package(Understudy 0.1 REQUIRED)
endif()

foreach(library understudy static)
  add_executable(with_${library} user.c)
  target_link_libraries(with_${library} PRIVATE Understudy::${library})
endforeach()
