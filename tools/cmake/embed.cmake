# Run as a script: turns FILES into OUTPUT, a C file that defines emulator/bundled.h's table.
set(arrays "")
set(rows "")
set(index 0)
foreach(path ${FILES})
  get_filename_component(name ${path} NAME)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const uint8_t file_${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", file_${index}, sizeof file_${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT}
  "#include \"emulator/bundled.h\"\n${arrays}const struct bundled_file bundled_files[] = {\n${rows}    {NULL, NULL, 0},\n};\n")
