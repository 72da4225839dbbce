include(GNUInstallDirs)

# The binary finds programs/ from its own place: by a link in the build tree, or under share/ once installed.
set(build_programs shipped-programs)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/programs ${PROJECT_BINARY_DIR}/${build_programs} SYMBOLIC)
file(RELATIVE_PATH installed_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/typein/programs)
target_compile_definitions(cli PRIVATE
  TYPEIN_BUILD_PROGRAMS="${build_programs}" TYPEIN_INSTALLED_PROGRAMS="${installed_programs}")

# It finds the page that `convert` fills in likewise. scripts/web builds that, and may not have been run.
set(player ${PROJECT_SOURCE_DIR}/build-web/player.html)
set(build_player shipped-player.html)
file(CREATE_LINK ${player} ${PROJECT_BINARY_DIR}/${build_player} SYMBOLIC)
target_compile_definitions(cli PRIVATE
  TYPEIN_BUILD_PLAYER="${build_player}" TYPEIN_INSTALLED_PLAYER="${installed_programs}/../player.html")

set(maintainer "The typein project <typein@example.org>")

# Debian wants these at the best compression, and with no time stamp.
foreach(name IN ITEMS typein.1 changelog)
  configure_file(${name} ${name} @ONLY)
  execute_process(COMMAND gzip -9nfk ${CMAKE_CURRENT_BINARY_DIR}/${name} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

install(TARGETS typein)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/programs DESTINATION ${CMAKE_INSTALL_DATADIR}/typein PATTERN build EXCLUDE)
install(FILES ${player} DESTINATION ${CMAKE_INSTALL_DATADIR}/typein OPTIONAL)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/typein.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES typein.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME typein)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(FILES copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
# The manual has links into programs/.
file(RELATIVE_PATH way_to_programs ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/typein/programs)
file(CREATE_LINK ${way_to_programs} ${CMAKE_CURRENT_BINARY_DIR}/programs SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/programs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runs BASIC listings of the 1980s as they were printed")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "An interpreter for MBASIC 5.21, GW-BASIC, Sinclair 48K BASIC, ZX81 BASIC,
Commodore BASIC V2 and the TRS-80's BASICs, with a Z80 for machine code. It
needs none of the original ROMs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pasmo, bash-completion")
include(CPack)
