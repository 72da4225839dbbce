# ld hl,(16396) / inc hl / inc hl / ld bc,3 / call 0A60h / call 099Bh / ex de,hl / ld (hl),63 / ret
1 REM \2A\0C\40\23\23\01\03\00\CD\60\0A\CD\9B\09\EB\36\3F\C9
10 LET A=7
20 PRINT "ABCDEF"
30 LET X=USR 16514
40 PRINT A;" ";PEEK 16400-PEEK 16396
