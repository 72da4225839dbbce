# ld hl,16509 / call one / ld hl,(16400) / more: call one / ld a,(hl) / cp 128 / jr nz,more / ret / one: call 09F2h / push de / call 0A98h / xor a / rst 10h / pop hl / ret
1 REM \21\7D\40\CD\94\40\2A\10\40\CD\94\40\7E\FE\80\20\F8\C9\CD\F2\09\D5\CD\98\0A\AF\D7\E1\C9
2 LET ABC=1
3 DIM B(2)
4 FOR I=1 TO 1
5 LET A$="XY"
6 LET C=0
10 RAND USR 16514
