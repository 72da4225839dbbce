1 REM THERE'S GOLD IN THEM THERE SKYSCRAPERS, FOR THE 48K SPECTRUM
2 REM Reconstructed from a description of Delton T. Horn's game of 1981.
3 REM a(1) to a(100) are the rooms: 0 empty, 2 gold, 3 exit, 4 trap door.
4 REM a(100*d+room) is 1 for a door in direction d: 1 right, 2 left, 3 up, 4 down.
5 DIM a(500): DIM q(100): DIM l(100)
7 DATA "RIGHT",1,"LEFT",-1,"UP",10,"DOWN",-10,"EXIT",0
15 LET q$="DIRECTIONS (Y/N)? ": GO SUB 700
20 IF yes THEN GO SUB 450
22 LET q$="SECRET PASSAGE (Y/N)? ": GO SUB 700: LET secret=yes
24 LET q$="BUILDING NUMBER? ": GO SUB 800
26 RANDOMIZE number+1: LET x=RND+RND: REM Seed 0 means the clock, and close seeds start alike
28 PRINT '"THE BUILDERS ARE AT WORK..."
29 REM --- Hang every door, then take out those in the outside walls
30 FOR x=101 TO 500: LET a(x)=1: NEXT x
40 FOR x=1 TO 10
45 LET a(100+10*x)=0: LET a(191+10*x)=0: REM Right and left
50 LET a(390+x)=0: LET a(400+x)=0: REM Roof and ground
60 NEXT x
70 REM --- Remove y of the 360 that are left; the same one may come up twice
75 LET y=INT (RND*250)+1: FOR x=1 TO y
80 LET d=INT (RND*4)+1: LET n=INT (RND*90): REM The nth of the 90 doors that lead way d
85 IF d<3 THEN LET room=n+INT (n/9)+d
87 IF d>2 THEN LET room=n+1+10*(d-3)
90 LET a(100*d+room)=0
95 NEXT x
100 IF a(101)+a(301)=0 THEN LET a(301)=1: REM Nobody starts walled in
105 REM --- Three exits, up to ten trap doors, the gold and the passage
110 FOR e=1 TO 3
115 LET lobby=INT (RND*10)+1: IF a(lobby)<>0 THEN GO TO 115
120 LET a(lobby)=3
125 NEXT e
130 FOR x=1 TO INT (RND*10)+1
135 LET room=INT (RND*90)+11: LET a(room)=4
137 LET a(100+room)=0: LET a(200+room)=0: LET a(300+room)=0: LET a(400+room)=1: REM Its only way is down
140 NEXT x
145 LET vault=INT (RND*99)+2: IF a(vault)<>0 THEN GO TO 145
150 LET a(vault)=2: LET passage=0
155 IF secret THEN LET passage=INT (RND*90)+11: IF a(passage)<>0 THEN GO TO 155
175 GO SUB 900
180 CLS : PRINT INK 6; PAPER 1;"GOLD IN THEM THERE SKYSCRAPERS"
190 LET room=1: LET moves=0: LET gold=0
200 REM --- Each move: what is in the room
205 LET moves=moves+1
210 PRINT '"MOVE #";moves
215 PRINT "YOU ARE IN ROOM #";room
220 IF a(room)=4 THEN PRINT INK 2;"TRAP DOOR!": LET room=room-10: GO TO 200
225 IF room<>passage THEN GO TO 245
230 PRINT INK 3;"SECRET PASSAGE!"
235 LET room=vault: IF gold THEN LET room=lobby
240 GO TO 200
245 IF a(room)=2 THEN PRINT PAPER 6;"YOU HAVE FOUND THE GOLD": LET gold=1: LET a(room)=0
250 IF a(room)=3 THEN PRINT PAPER 4;"THERE IS AN EXIT"
260 PRINT "YOU CAN MOVE IN THE FOLLOWING"'"DIRECTIONS -";
265 RESTORE
270 FOR d=1 TO 4: READ w$,stride
275 IF a(100*d+room)=1 THEN PRINT " ";w$;
280 NEXT d
285 PRINT
300 REM --- The player's choice
305 LET q$="YOUR MOVE? ": GO SUB 600
310 RESTORE
315 FOR d=1 TO 5: READ w$,stride
320 IF a$=w$ OR a$=w$(1) THEN GO TO 340
325 NEXT d
330 PRINT "INVALID MOVE."'"TYPE R, L, U, D OR E": GO TO 200
340 IF d=5 AND a(room)=3 THEN GO TO 400
350 IF d<5 THEN IF a(100*d+room)=1 THEN LET room=room+stride: GO TO 200
355 PRINT "INVALID MOVE."'"THIS ROOM HAS NO SUCH DOOR"
360 GO TO 200
400 REM --- Out of the building
405 IF gold THEN PRINT '"YOU HAVE JUST LEFT THE BUILDING WITH THE GOLD"
410 IF NOT gold THEN PRINT '"YOU HAVE JUST LEFT THE BUILDING WITHOUT THE GOLD"
415 PRINT "IT TOOK YOU ";moves;" MOVES"
420 GO TO 9999
450 REM --- Directions. Lines 15, 20, 450-520 and 525-575 can be deleted
455 CLS
460 PRINT "GOLD LIES IN ONE OF THE 100"'"ROOMS OF A SKYSCRAPER. FIND IT"
465 PRINT "AND GET OUT IN AS FEW MOVES AS"'"YOU CAN. YOU START IN ROOM 1,"
470 PRINT "AND THREE OF THE TEN ROOMS ON"'"THE GROUND FLOOR HAVE EXITS."''
480 PRINT " 91 92 93 ... 100  TOP FLOOR"
485 PRINT "  :  :  :       :"
490 PRINT " 11 12 13 ...  20"
495 PRINT "  1  2  3 ...  10  GROUND FLOOR"''
505 PRINT "TYPE RIGHT, LEFT, UP, DOWN OR"'"EXIT, OR JUST THE FIRST LETTER."
510 PRINT "ANYTHING ELSE WASTES A MOVE,"'"AND SO DOES TRYING A DOOR THAT"
520 PRINT "IS NOT THERE."''
525 PRINT "TAKE CARE: MANY DOORS OPEN FROM"'"ONE SIDE ONLY, AND TRAP DOORS"
530 PRINT "DROP YOU TO THE FLOOR BELOW."'"LEAVE EMPTY-HANDED AND YOU LOSE."''
540 PRINT "YOU MAY ASK FOR A PASSAGE TO BE"'"HIDDEN UPSTAIRS. IT LEADS TO"
545 PRINT "THE GOLD OR, ONCE YOU HAVE THAT,"'"TO AN EXIT. THEN PICK ANY"
550 PRINT "BUILDING FROM 0 TO 32767. PICK"'"THE SAME ONE NEXT TIME TO TRY"
555 PRINT "FOR A BETTER SCORE."''
575 RETURN
600 REM --- Ask q$. a$ is the reply in capitals, without outer blanks
610 INPUT (q$); LINE a$
620 IF CODE a$=CODE " " THEN LET a$=a$(2 TO ): GO TO 620
630 IF a$<>"" THEN IF a$(LEN a$)=" " THEN LET a$=a$( TO LEN a$-1): GO TO 630
640 FOR x=1 TO LEN a$
650 IF a$(x)>="a" AND a$(x)<="z" THEN LET a$(x)=CHR$ (CODE a$(x)-32)
660 NEXT x
670 PRINT q$;a$
680 RETURN
700 REM --- Ask until the reply is yes or no, and set yes
710 GO SUB 600
720 LET yes=(a$="Y" OR a$="YES")
730 IF yes OR a$="N" OR a$="NO" THEN RETURN
740 PRINT "PLEASE TYPE Y OR N": GO TO 710
800 REM --- Ask until the reply is a building number, and set number
810 GO SUB 600
820 LET good=(a$<>""): LET number=0
830 FOR x=1 TO LEN a$
840 LET digit=CODE a$(x)-CODE "0": LET number=10*number+digit
850 IF digit<0 OR digit>9 OR number>32767 THEN LET good=0: LET number=0
860 NEXT x
870 IF good THEN RETURN
880 PRINT "PLEASE TYPE A WHOLE NUMBER"'"FROM 0 TO 32767": GO TO 810
900 REM --- Put doors back until every room leads to the gold, and the gold to an exit
905 LET cut=0: LET goal=2: LET tail=0: LET n=vault: GO SUB 990: GO SUB 930
910 LET goal=3: LET tail=0
915 FOR n=1 TO 10: IF a(n)=3 THEN GO SUB 990
920 NEXT n
930 REM Work back through the doors. q() lists the rooms that lead to the goal, and l() marks them
935 LET head=0
940 IF tail=100 OR l(vault)=3 THEN RETURN
945 IF head=tail THEN GO SUB 1000
950 LET head=head+1: LET x=q(head)
955 IF x>1 THEN IF l(x-1)<>goal THEN IF a(99+x) THEN LET n=x-1: GO SUB 990
960 IF x<100 THEN IF l(x+1)<>goal THEN IF a(201+x) THEN LET n=x+1: GO SUB 990
965 IF x>10 THEN IF l(x-10)<>goal THEN IF a(290+x) THEN LET n=x-10: GO SUB 990
970 IF x<91 THEN IF l(x+10)<>goal THEN IF a(410+x) THEN LET n=x+10: GO SUB 990
975 GO TO 940
990 LET l(n)=goal: LET tail=tail+1: LET q(tail)=n: RETURN
1000 REM --- Give the next room that is cut off a door to one that is not.
1005 REM If a round of the building finds none, nail down a trap door that is in the way
1010 FOR x=1 TO 200: LET cut=1+(cut AND cut<100)
1015 IF l(cut)=goal OR a(cut)=4 AND x<=100 THEN NEXT x
1020 LET n=cut-10*INT ((cut-1)/10): REM Its place on its floor
1025 IF n<10 THEN IF l(cut+1)=goal THEN LET d=1: GO TO 1050
1030 IF n>1 THEN IF l(cut-1)=goal THEN LET d=2: GO TO 1050
1035 IF cut<91 THEN IF l(cut+10)=goal THEN LET d=3: GO TO 1050
1040 IF cut>10 THEN IF l(cut-10)=goal THEN LET d=4: GO TO 1050
1045 NEXT x
1050 LET a(100*d+cut)=1: IF a(cut)=4 THEN LET a(cut)=0
1055 LET n=cut: GO TO 990
9999 REM The end, without the error report that STOP gives
