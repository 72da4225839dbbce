# ld bc,1234 / call 0A98h / ld hl,16509 / call 0AA5h / ld hl,42 / call pad / ld e,255 / push de / push hl / jp 0AADh / pad: push de / push hl / jp 0AABh
1 REM \01\D2\04\CD\98\0A\21\7D\40\CD\A5\0A\21\2A\00\CD\9B\40\1E\FF\D5\E5\C3\AD\0A\D5\E5\C3\AB\0A
10 LET X=USR 16514
