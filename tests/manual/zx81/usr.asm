        org 16514
        ld bc,1234
        ret
