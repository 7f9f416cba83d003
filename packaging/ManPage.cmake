# Writes the man page OUTPUT, with the options that PROGRAM lists in its help.

execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE help
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "\n[A-Z][a-z ]*:\n  -.*\n  -[^\n]*" OPTIONS "${help}")
string(REGEX REPLACE "\n+([A-Z][a-z ]*):\n" "\n.SS \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[a-z] [A-Z]+|--[^ ]+) +" "\n.TP\n.B \\1\n\\\\&"
                     OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file("${CMAKE_CURRENT_LIST_DIR}/accthreadlint.1.in" "${OUTPUT}" @ONLY)
