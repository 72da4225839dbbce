# The core needs only libraries that are all in headers. Those come from the host's packages, by links, since the rest
# of its include folder would hide Emscripten's C library.
set(borrowed_headers ${CMAKE_CURRENT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed_headers})
foreach(header IN ITEMS boost/version.hpp fmt/core.h)
  get_filename_component(library ${header} DIRECTORY)
  find_path(${library}_HEADERS ${header} NO_CMAKE_FIND_ROOT_PATH PATHS /usr/local/include /usr/include REQUIRED)
  file(CREATE_LINK ${${library}_HEADERS}/${library} ${borrowed_headers}/${library} SYMBOLIC)
endforeach()

add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${borrowed_headers})
target_compile_definitions(Boost::headers INTERFACE BOOST_NO_CXX98_FUNCTION_BASE)
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

# Asyncify works with neither WebAssembly's own exceptions nor its tail calls.
add_compile_options(-fexceptions)
add_link_options(-fexceptions)
add_compile_definitions(TYPEIN_NO_TAIL_CALLS)
