# One Clang build for both the tests and the fuzzers. Its flags are chosen to compile quickly.
set(CMAKE_CXX_FLAGS_RELEASE -O1)
set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
# These would test `this` at every call. The address sanitizer catches a wild one.
list(APPEND sanitizers -fno-sanitize=alignment,function,null,vptr)
add_compile_options(${sanitizers})
add_link_options(${sanitizers})
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# Forced inlining would multiply the code that has to be instrumented.
add_compile_definitions(always_inline=unused flatten=unused)
# An instrumented tail call is no jump.
add_compile_definitions(TYPEIN_NO_TAIL_CALLS)
