# BASIC is one translation unit, linked alone. It goes beside the other ROMs.
file(GLOB sources CONFIGURE_DEPENDS *.s *.inc)
get_filename_component(folder ${CMAKE_CURRENT_BINARY_DIR} DIRECTORY)

add_custom_command(OUTPUT ${folder}/basic.rom ${folder}/basic.sym
  COMMAND ${CA65} -g -o basic.o ${CMAKE_CURRENT_SOURCE_DIR}/basic.s
  COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/basic.cfg -o ${folder}/basic.rom -Ln ${folder}/basic.sym -m basic.map basic.o
  DEPENDS ${sources} basic.cfg VERBATIM)
add_custom_target(basic ALL DEPENDS ${folder}/basic.rom ${folder}/basic.sym)
