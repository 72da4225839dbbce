# A package's FILE is looked for under share/. The cache variable TYPEIN_<NAME> can name it where a system keeps it
# elsewhere.
macro(find_embedded name file)
  string(MAKE_C_IDENTIFIER TYPEIN_${name} found)
  string(TOUPPER ${found} found)
  find_file(${found} ${file} PATHS ${CMAKE_SYSTEM_PREFIX_PATH} /usr PATH_SUFFIXES share NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${found}})
endmacro()

# embed(TARGET NAME FILE): lets the target include the file's bytes as NAME, a list of numbers. A .gz is unpacked.
function(embed target name file)
  find_embedded(${name} ${file})
  set(bytes ${${found}})
  if(bytes MATCHES "\\.gz$")
    set(bytes ${CMAKE_CURRENT_BINARY_DIR}/${name}.unpacked)
    execute_process(COMMAND gzip -dc ${${found}} OUTPUT_FILE ${bytes} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(READ ${bytes} digits HEX)
  string(REGEX REPLACE ".." "0x\\0,\n" numbers ${digits})
  file(CONFIGURE OUTPUT embedded/${name} CONTENT ${numbers})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

# embed_font(TARGET NAME FILE CODES): the same for a font in Unifont's .hex format. NAME lists the glyphs of 8x16 whose
# codes match the regular expression, each as {code, {upper half, lower half}}.
function(embed_font target name file codes)
  find_embedded(${name} ${file})
  string(REPEAT . 16 half)
  file(STRINGS ${${found}} glyphs REGEX "^(${codes}):${half}${half}$")
  list(TRANSFORM glyphs REPLACE "(.+):(${half})(${half})" "{0x\\1, {0x\\2, 0x\\3}},\n")
  string(JOIN "" glyphs ${glyphs})
  file(CONFIGURE OUTPUT embedded/${name} CONTENT ${glyphs})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
