# Renames what an archive defines, so that nothing in it can clash with a game's own names.
# It is given `archive`, `nm` and `objcopy`.
execute_process(COMMAND ${nm} --extern-only --defined-only --format=just-symbols ${archive}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" symbols "${symbols}")
list(FILTER symbols EXCLUDE REGEX "^(kiln_|__)")
list(REMOVE_DUPLICATES symbols)
list(TRANSFORM symbols REPLACE ".+" "\\0 kiln_studio__\\0\n")
file(WRITE ${archive}.names ${symbols})
execute_process(COMMAND ${objcopy} --strip-debug --redefine-syms=${archive}.names ${archive}
                COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${archive}.names)
