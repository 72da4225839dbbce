# ld bc,2 / rst 30h / ld (hl),30 / ld a,33 / ld (de),a / xor a / call 12C3h / rst 28h / db 1Ah,2Dh,0Fh,34h / jp 15DBh
1 REM \01\02\00\F7\36\1E\3E\21\12\AF\CD\C3\12\EF\1A\2D\0F\34\C3\DB\15
10 LET X=USR 16514
