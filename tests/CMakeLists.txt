find_package(doctest REQUIRED)
find_package(ZLIB REQUIRED)

# The exit status of a test program in which nothing failed, but something was skipped.
set(skipped_status 77)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
compile_by_folder(test_support ${support_sources})
# The fuzzers have a main of their own.
set_property(SOURCE support/main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_support PUBLIC .)
# The tests spend more time being compiled than being run.
target_compile_options(test_support PUBLIC -O0)
target_link_libraries(test_support PUBLIC interpreter doctest::doctest ZLIB::ZLIB)
target_compile_definitions(test_support PUBLIC TYPEIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PRIVATE TYPEIN_SKIPPED_STATUS=${skipped_status})

# Each folder under unit/ is one doctest program.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(suite IN LISTS suites)
  file(GLOB sources CONFIGURE_DEPENDS unit/${suite}/*.cpp)
  add_executable(test_${suite} ${sources})
  compile_by_folder(test_${suite} ${sources})
  target_link_libraries(test_${suite} PRIVATE test_support)
  add_test(NAME unit/${suite} COMMAND test_${suite})
endforeach()

# Optimised as vm/ is, since all handlers must agree on whether they end in tail calls.
add_library(toy STATIC EXCLUDE_FROM_ALL support/toy/toy.cpp)
target_include_directories(toy PRIVATE .)
target_link_libraries(toy PRIVATE interpreter)
target_link_libraries(test_syntax PRIVATE toy)
target_link_libraries(test_vm PRIVATE toy)

add_test(NAME transcripts/programs COMMAND typein test ${PROJECT_SOURCE_DIR}/programs)

# For scripts/bench.
add_executable(z80ex_peer EXCLUDE_FROM_ALL bench/z80ex.cpp)
target_link_libraries(z80ex_peer PRIVATE z80ex)

# For scripts/zexall.
add_executable(zexall EXCLUDE_FROM_ALL zexall.cpp)
target_link_libraries(zexall PRIVATE z80)

find_package(Python3 REQUIRED)

# Each folder under conformance/ holds what one original machine printed.
file(GLOB machines CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/conformance conformance/*)
list(REMOVE_ITEM machines run)
foreach(machine IN LISTS machines)
  add_test(NAME conformance/${machine}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run $<TARGET_FILE:typein> ${machine} --diff)
endforeach()

# Each folder under cases/ holds whole commands on one topic, as a user would type them.
file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*)
list(REMOVE_ITEM topics run)
if(TYPEIN_SANITIZE)
  # One of these runs under a cap on memory, which the sanitizers cannot.
  list(REMOVE_ITEM topics safe)
endif()
foreach(topic IN LISTS topics)
  add_test(NAME cases/${topic}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cases/run $<TARGET_FILE:typein> ${topic} --diff)
endforeach()

# Each cli/test_*.py drives the real binary.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
if(TYPEIN_SANITIZE)
  list(FILTER scripts EXCLUDE REGEX /test_install.py)
endif()
foreach(script IN LISTS scripts)
  get_filename_component(module ${script} NAME_WE)
  string(REPLACE test_ cli/ name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B harness.py ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TYPEIN=$<TARGET_FILE:typein>)
endforeach()

# The same cases on the WebAssembly build under Node, and its pages in Chromium.
function(add_web_test name)
  add_test(NAME web/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/web ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
  set_tests_properties(web/${name} PROPERTIES ENVIRONMENT "TYPEIN=$<TARGET_FILE:typein>;TYPEIN_WEB=${web_build}")
endfunction()
if(NOT TYPEIN_SANITIZE)
  set(web_build ${PROJECT_SOURCE_DIR}/build-web)
  foreach(machine IN LISTS machines)
    add_web_test(conformance/${machine} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run ${web_build}/typein ${machine} --diff)
  endforeach()
  file(GLOB browser_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/tests/*.test.js)
  foreach(script IN LISTS browser_tests)
    get_filename_component(name ${script} NAME_WE)
    add_web_test(${name} node --test ${script})
  endforeach()
endif()

# Each fuzz/*_fuzzer.cpp is a libFuzzer target, and fuzz/inputs/ has an ordinary input and any that broke it.
add_library(fuzz_support STATIC EXCLUDE_FROM_ALL fuzz/harness.cpp fuzz/wrecker.cpp)
target_link_libraries(fuzz_support PUBLIC test_support)
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  get_filename_component(fuzzer ${source} NAME_WE)
  string(REPLACE _fuzzer "" name ${fuzzer})
  if(TYPEIN_SANITIZE)
    add_executable(${fuzzer} ${source})
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz/${name} COMMAND ${fuzzer} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs/${name})
  else()
    # Only so that the linter finds its compile command.
    add_library(${fuzzer} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(${fuzzer} PRIVATE fuzz_support)
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY SKIP_RETURN_CODE ${skipped_status})
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT_MODIFICATION XDG_STATE_HOME=set:${CMAKE_CURRENT_BINARY_DIR}/state)
if(TYPEIN_SANITIZE)
  # A sanitizer would otherwise exit with 1, which passes for a BASIC error.
  set(environment TYPEIN_SANITIZED=set:1 ASAN_OPTIONS=set:abort_on_error=1 UBSAN_OPTIONS=set:abort_on_error=1)
  set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT_MODIFICATION ${environment})
endif()
