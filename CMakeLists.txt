cmake_minimum_required(VERSION 3.25)
project(typein VERSION 0.1.0 LANGUAGES CXX)

# A project that fetches this one gets the Z80 library alone, which needs no other package.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(z80)
  return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(TYPEIN_WERROR "Treat warnings in the source as errors" OFF)
set(TYPEIN_WARNINGS -Wall -Wextra $<$<BOOL:${TYPEIN_WERROR}>:-Werror>)

option(TYPEIN_SANITIZE "Build with the address and undefined-behaviour sanitizers, and build the fuzzers" OFF)
if(TYPEIN_SANITIZE)
  include(cmake/sanitize.cmake)
endif()

include(cmake/embed.cmake)
include(cmake/unity.cmake)

add_subdirectory(z80)
add_subdirectory(interpreter)
if(EMSCRIPTEN)
  return()
endif()
add_subdirectory(packaging)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
