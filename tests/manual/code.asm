        org 50000
        ld b,3
LOOP:   ld hl,COUNT
        inc (hl)
        djnz LOOP
        ret
COUNT:  defb 0
