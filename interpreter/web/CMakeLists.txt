add_executable(engine)
set_target_properties(engine PROPERTIES OUTPUT_NAME interpreter RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(engine PRIVATE ${core} web embind)
# A page that is opened from disk has no shared memory, so its worker cannot block. Asyncify lets the interpreter wait.
target_link_options(engine PRIVATE --no-entry --emit-symbol-map -sASYNCIFY -sASYNCIFY_STACK_SIZE=1048576 -sSTACK_SIZE=4MB -sMODULARIZE -sEXPORT_ES6
  -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS)
target_compile_definitions(web PRIVATE TYPEIN_VERSION="${PROJECT_VERSION}")
target_compile_options(web PRIVATE ${cold_options})
# It triples the size of each function that might be on the stack during a wait, and takes any indirect call to lead to
# one. These never write to the console, read a key or report the time, but for run_awhile, which resumes by itself.
target_link_options(engine PRIVATE -sASYNCIFY_REMOVE=@${CMAKE_CURRENT_SOURCE_DIR}/never_waiting.txt)
set_property(TARGET engine PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/never_waiting.txt)
