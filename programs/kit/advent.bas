10 REM THE ADVENTURE KIT: AN ENGINE AND A SAMPLE GAME, FOR MBASIC
20 REM The engine knows nothing of any one game. It plays the DATA lines from 10000
30 REM to the first DATA END. README.md says how to write them.
40 DEFINT A-Z
50 MAXROOM=60:MAXTHING=50:MAXRULE=120:MAXWORD=60:MAXTEXT=500:MARGIN=72:HELD=-1
55 MAXUNDO=8
60 DIM ROOM$(MAXROOM),ROOMTEXT(MAXROOM),DOOR(MAXROOM,6),WAY$(6)
70 DIM NOUN$(MAXTHING),THING$(MAXTHING),THINGTEXT(MAXTHING),PLACE(MAXTHING),FIXED(MAXTHING)
80 DIM WHEN$(MAXRULE),ONLY$(MAXRULE),ACTION$(MAXRULE),RULETEXT(MAXRULE)
90 DIM WORD$(MAXWORD),ALIAS$(MAXWORD),TEXT$(MAXTEXT),SAID$(5),PRIOR$(4),SAVED(MAXTHING)
100 DEF FNHOLDS(SET$,ITEM$)=INSTR(" "+SET$+" "," "+ITEM$+" ")>0
110 DEF FNNEAR(T)=PLACE(T)=HELD OR (PLACE(T)=HERE AND NOT DARK)
120 FOR D=1 TO 6:READ WAY$(D):NEXT D
130 DATA NORTH,SOUTH,EAST,WEST,UP,DOWN
140 TITLE$="An adventure":HERE=1:GOSUB 5000
145 DIM PAST(MAXUNDO,THINGS+2),PASTFLAGS$(MAXUNDO),DEED$(MAXUNDO)
150 PRINT TITLE$:PRINT:TEXT=INTRO:GOSUB 4000
160 PRINT "Type HELP if you need it.":PRINT:GOSUB 2000
200 REM --- One command. Commas and full stops part several on a line
210 IF TYPED$="" THEN PRINT:LINE INPUT "> ";TYPED$
220 GOSUB 500:IF SAID=0 THEN 210
222 GOSUB 700:IF SAID=0 THEN 210
224 VERB$=SAID$(1):IF OVER THEN 300
230 GOSUB 6500:COSTS=1:GOSUB 1000
235 IF COSTS THEN SLOT=(SLOT+1) MOD (MAXUNDO+1):IF UNDOS<MAXUNDO THEN UNDOS=UNDOS+1
240 IF COSTS AND NOT OVER THEN MOVES=MOVES+1:GOSUB 3200
250 IF NOT OVER THEN 210
260 PRINT:GOSUB 2600
270 IF VERB$="QUIT" OR (BEST>0 AND SCORE>=BEST) THEN END
280 TYPED$="":PRINT "The game is over. Type UNDO, RESTORE or QUIT.":GOTO 210
300 REM --- A command after the end
310 IF VERB$="QUIT" THEN END
320 IF VERB$="UNDO" THEN GOSUB 6600
330 IF VERB$="RESTORE" THEN GOSUB 6000
340 IF OVER THEN 280 ELSE 210
500 REM --- Take the next command off TYPED$, as SAID words in SAID$()
510 SAID=0:W$=""
520 C$=LEFT$(TYPED$,1):TYPED$=MID$(TYPED$,2)
530 IF C$>="a" AND C$<="z" THEN C$=CHR$(ASC(C$)-32)
540 IF (C$>="A" AND C$<="Z") OR (C$>="0" AND C$<="9") THEN W$=LEFT$(W$+C$,20):GOTO 520
550 IF W$<>"" THEN GOSUB 600
560 IF C$<>"" AND C$<>"." AND C$<>"," THEN W$="":GOTO 520
570 RETURN
600 REM --- Add W$ to the command, as the word that it stands for
610 FOR W=1 TO WORDS
620 IF FNHOLDS(ALIAS$(W),W$) THEN W$=WORD$(W)
630 NEXT W
640 IF W$="-" OR SAID>=4 THEN RETURN
650 IF SAID=0 AND FNHOLDS("NORTH SOUTH EAST WEST UP DOWN",W$) THEN SAID=1:SAID$(1)="GO"
660 SAID=SAID+1:SAID$(SAID)=W$
670 RETURN
700 REM --- Remember the command or, for AGAIN, bring back the one before
710 IF SAID$(1)="AGAIN" OR SAID$(1)="G" THEN 730
720 PRIOR=SAID:FOR S=1 TO SAID:PRIOR$(S)=SAID$(S):NEXT S:RETURN
730 SAID=PRIOR:IF SAID=0 THEN WHY$="There is nothing to repeat.":GOTO 1900
740 FOR S=1 TO SAID:SAID$(S)=PRIOR$(S):NEXT S:RETURN
1000 REM --- Obey: the game's rules come first, and then the verbs of every game
1010 GOSUB 3000:IF OBEYED THEN RETURN
1020 THING=0
1030 FOR S=SAID TO 2 STEP -1
1040 W$=SAID$(S):GOSUB 4200:IF T THEN THING=T
1050 NEXT S
1060 IF VERB$="GO" THEN 1200
1070 IF VERB$="TAKE" THEN 1400
1080 IF VERB$="DROP" THEN 1600
1090 IF VERB$="WAIT" THEN PRINT "Time passes.":RETURN
1100 COSTS=0
1110 IF (VERB$="LOOK" OR VERB$="SHOW") AND SAID>1 THEN 1700
1120 IF VERB$="LOOK" THEN 2000
1130 IF VERB$="SHOW" THEN 2400
1140 IF VERB$="SCORE" THEN 2600
1150 IF VERB$="HELP" THEN TEXT=HELP:GOTO 4000
1160 IF VERB$="SAVE" OR VERB$="RESTORE" THEN 6000
1165 IF VERB$="UNDO" THEN 6600
1170 IF VERB$="QUIT" THEN OVER=-1:RETURN
1180 GOTO 1800
1200 REM --- GO
1210 FOR D=1 TO 6
1220 IF SAID>1 AND SAID$(SAID)=WAY$(D) AND DOOR(HERE,D)>0 THEN HERE=DOOR(HERE,D):GOTO 2000
1230 NEXT D
1240 WHY$="You can't go that way.":GOTO 1900
1400 REM --- TAKE
1410 IF SAID=2 AND SAID$(2)="ALL" THEN 1500
1420 IF NOT FNNEAR(THING) THEN 1880
1430 IF PLACE(THING)=HELD THEN WHY$="You have that already.":GOTO 1900
1440 IF FIXED(THING) THEN WHY$="That must stay where it is.":GOTO 1900
1450 PLACE(THING)=HELD:PRINT "You take ";THING$(THING);"."
1460 RETURN
1500 REM --- TAKE ALL is a TAKE of each loose thing, so that the rules have their say
1510 COSTS=0
1520 FOR EACH=1 TO THINGS
1530 LOOSE=FNNEAR(EACH) AND PLACE(EACH)<>HELD AND NOT FIXED(EACH) AND NOT OVER
1540 IF LOOSE THEN COSTS=1:SAID$(2)=NOUN$(EACH):GOSUB 1000
1550 NEXT EACH
1560 IF COSTS=0 THEN PRINT "You see nothing to take."
1570 RETURN
1600 REM --- DROP
1610 IF SAID=2 AND SAID$(2)="ALL" THEN 1650
1620 IF PLACE(THING)<>HELD THEN WHY$="You are not carrying that.":GOTO 1900
1630 PLACE(THING)=HERE:PRINT "You put down ";THING$(THING);"."
1640 RETURN
1650 FOR EACH=1 TO THINGS
1660 IF PLACE(EACH)=HELD AND NOT OVER THEN SAID$(2)=NOUN$(EACH):GOSUB 1000
1670 NEXT EACH
1680 GOTO 2400
1700 REM --- LOOK or SHOW, with a thing
1710 IF THING=0 THEN PRINT "You learn nothing that helps.":RETURN
1720 IF NOT FNNEAR(THING) THEN 1880
1730 TEXT=THINGTEXT(THING):IF TEXT$(TEXT)="" THEN PRINT "It is just ";THING$(THING);"."
1740 GOTO 4000
1800 REM --- Nothing fits: say whether the verb or the thing is the trouble
1810 KNOWN=0
1820 FOR RULE=1 TO RULES
1830 IF INSTR(WHEN$(RULE),"/"+VERB$+" ") THEN KNOWN=-1
1840 NEXT RULE
1850 IF NOT KNOWN THEN WHY$="I don't know how to "+VERB$+".":GOTO 1900
1860 WHY$="You can't do that just now."
1870 IF SAID>1 AND (THING=0 OR FNNEAR(THING)) THEN 1900
1880 WHY$="You see nothing like that here.":IF SAID=1 THEN WHY$=VERB$+" what?"
1900 REM --- Refuse. It costs no move, and the rest of the line is dropped
1910 PRINT WHY$:COSTS=0:TYPED$=""
1920 RETURN
2000 REM --- Describe the room
2010 GOSUB 3100:IF DARK THEN TEXT=DARKTEXT:GOTO 4000
2020 PRINT ROOM$(HERE):TEXT=ROOMTEXT(HERE):GOSUB 4000
2030 WHERE=HERE:LEAD$="You can see":GOSUB 2500
2040 LEAD$="Ways out: "
2050 FOR D=1 TO 6
2060 IF DOOR(HERE,D) THEN PRINT LEAD$;WAY$(D);:LEAD$=", "
2070 NEXT D
2080 IF LEAD$=", " THEN PRINT "."
2090 RETURN
2400 REM --- SHOW what is carried
2410 WHERE=HELD:LEAD$="You are carrying":GOSUB 2500
2420 IF LAST=0 THEN PRINT "Your hands are empty."
2430 RETURN
2500 REM --- List the loose things in WHERE, after LEAD$. LAST is 0 if there are none
2510 LAST=0
2520 FOR T=1 TO THINGS
2530 IF PLACE(T)<>WHERE OR FIXED(T) THEN 2560
2540 IF LAST THEN SAY$=LEAD$+" "+THING$(LAST):GOSUB 4100:LEAD$=","
2550 LAST=T
2560 NEXT T
2570 IF LEAD$="," THEN LEAD$="and"
2580 IF LAST THEN SAY$=LEAD$+" "+THING$(LAST)+".":GOSUB 4100:PRINT
2590 RETURN
2600 REM --- SCORE
2610 PRINT "Score:";SCORE;"of";STR$(BEST);". Moves:";STR$(MOVES);"."
2620 RETURN
3000 REM --- Apply the first rule for this command whose conditions hold
3010 OBEYED=0:SAID$(SAID+1)="*"
3020 FOR RULE=1 TO RULES
3030 IF INSTR(WHEN$(RULE),"/"+VERB$+" ")=0 THEN 3080
3040 FOR S=2 TO SAID+1
3050 IF INSTR(WHEN$(RULE),"/"+VERB$+" "+SAID$(S)+"/") THEN GOSUB 3400 ELSE TRUE=0
3060 IF TRUE THEN OBEYED=-1:GOTO 3600
3070 NEXT S
3080 NEXT RULE
3090 RETURN
3100 REM --- It is DARK if the conditions of a DARK rule hold
3110 DARK=0
3120 FOR SHADE=1 TO RULES
3130 IF WHEN$(SHADE)="/DARK/" THEN RULE=SHADE:GOSUB 3400 ELSE TRUE=0
3140 IF TRUE THEN DARK=-1:DARKTEXT=RULETEXT(SHADE):RETURN
3150 NEXT SHADE
3160 RETURN
3200 REM --- After a move, apply every ALWAYS rule whose conditions hold
3210 FOR EVENT=1 TO RULES
3220 IF WHEN$(EVENT)="/ALWAYS/" AND NOT OVER THEN RULE=EVENT:GOSUB 3400 ELSE TRUE=0
3230 IF TRUE THEN GOSUB 3600
3240 NEXT EVENT
3250 WASDARK=DARK:GOSUB 3100:IF DARK<>WASDARK AND NOT OVER THEN GOSUB 2000
3260 RETURN
3400 REM --- TRUE if all the conditions of RULE hold
3410 REST$=ONLY$(RULE):TRUE=-1
3420 WHILE TRUE AND REST$<>""
3430 GOSUB 4300:DENIED=(W$="NOT"):IF DENIED THEN GOSUB 4300
3440 TEST$=W$:GOSUB 4300
3450 IF TEST$="AT" THEN TRUE=(HERE=VAL(W$)):GOTO 3510
3460 IF TEST$="IS" THEN TRUE=FNHOLDS(FLAGS$,W$):GOTO 3510
3470 IF TEST$="MOVE" THEN TRUE=(MOVES=VAL(W$)):GOTO 3510
3480 IF TEST$="HAS" THEN GOSUB 4400:TRUE=(PLACE(T)=HELD):GOTO 3510
3490 IF TEST$="SEES" THEN GOSUB 4400:TRUE=FNNEAR(T):GOTO 3510
3500 W$=TEST$:GOTO 4420
3510 TRUE=TRUE XOR DENIED
3520 WEND
3530 RETURN
3600 REM --- Say the text of RULE and do its actions
3610 TEXT=RULETEXT(RULE):GOSUB 4000:REST$=ACTION$(RULE):MOVED=0
3620 WHILE REST$<>""
3630 GOSUB 4300:ACT$=W$:IF ACT$="END" THEN OVER=-1:GOTO 3740
3640 GOSUB 4300:AT=INSTR(FLAGS$+" "," "+W$+" ")
3650 IF ACT$="SET" THEN IF AT THEN 3740 ELSE FLAGS$=FLAGS$+" "+W$:GOTO 3740
3660 IF ACT$="UNSET" AND AT>0 THEN FLAGS$=LEFT$(FLAGS$,AT-1)+MID$(FLAGS$,AT+LEN(W$)+1)
3670 IF ACT$="UNSET" THEN 3740
3680 IF ACT$="SCORE" THEN SCORE=SCORE+VAL(W$):GOTO 3740
3690 IF ACT$="GOTO" AND VAL(W$)>=1 AND VAL(W$)<=ROOMS THEN HERE=VAL(W$):MOVED=-1:GOTO 3740
3700 IF ACT$="GAIN" THEN GOSUB 4400:PLACE(T)=HELD:GOTO 3740
3710 IF ACT$="BRING" THEN GOSUB 4400:PLACE(T)=HERE:GOTO 3740
3720 IF ACT$="LOSE" THEN GOSUB 4400:PLACE(T)=0:GOTO 3740
3730 W$=ACT$+" "+W$:GOTO 4420
3740 WEND
3750 IF MOVED THEN GOSUB 2000
3760 RETURN
4000 REM --- Print the paragraph that starts at TEXT$(TEXT) and ends at an empty one
4010 WHILE TEXT$(TEXT)<>""
4020 SAY$=TEXT$(TEXT):GOSUB 4100:TEXT=TEXT+1
4030 WEND
4040 IF POS(0)>1 THEN PRINT
4050 RETURN
4100 REM --- Add SAY$ to the paragraph, breaking lines between words
4110 WHILE SAY$<>""
4120 GAP=INSTR(SAY$+" "," ")
4130 IF POS(0)>1 AND LEFT$(SAY$,1)<>"," THEN IF POS(0)+GAP>MARGIN THEN PRINT ELSE PRINT " ";
4140 PRINT LEFT$(SAY$,GAP-1);:SAY$=MID$(SAY$,GAP+1)
4150 WEND
4160 RETURN
4200 REM --- T is the thing called W$, or 0
4210 FOR T=1 TO THINGS
4220 IF NOUN$(T)=W$ THEN RETURN
4230 NEXT T
4240 T=0:RETURN
4300 REM --- Take the word W$ off REST$
4310 GAP=INSTR(REST$+" "," "):W$=LEFT$(REST$,GAP-1):REST$=MID$(REST$,GAP+1)
4320 RETURN
4400 REM --- T is the thing that a rule calls W$
4410 GOSUB 4200:IF T THEN RETURN
4420 WHY$="the rule "+WHEN$(RULE)+" cannot use "+W$
4430 PRINT "Mistake in the game: ";WHY$;".":END
5000 REM --- Read the game. Each record starts a paragraph, which its TEXT lines fill
5010 ON ERROR GOTO 5300
5020 READ KIND$:TEXTS=TEXTS+1
5030 IF KIND$="TEXT" THEN READ TEXT$(TEXTS):GOTO 5020
5040 IF KIND$="HELP" THEN HELP=TEXTS+1:GOTO 5020
5050 IF KIND$="GAME" THEN READ TITLE$,BEST:INTRO=TEXTS+1:GOTO 5020
5060 IF KIND$="WORD" THEN WORDS=WORDS+1:READ WORD$(WORDS),ALIAS$(WORDS):GOTO 5020
5070 IF KIND$<>"ROOM" THEN 5110
5080 READ R:READ ROOM$(R):ROOMTEXT(R)=TEXTS+1:IF R>ROOMS THEN ROOMS=R
5090 FOR D=1 TO 6:READ DOOR(R,D):NEXT D
5100 GOTO 5020
5110 IF KIND$<>"THING" AND KIND$<>"FIXTURE" THEN 5140
5120 THINGS=THINGS+1:READ NOUN$(THINGS),THING$(THINGS),PLACE(THINGS)
5130 FIXED(THINGS)=(KIND$="FIXTURE"):THINGTEXT(THINGS)=TEXTS+1:GOTO 5020
5140 IF KIND$<>"RULE" THEN 5170
5150 RULES=RULES+1:READ W$,ONLY$(RULES),ACTION$(RULES)
5160 WHEN$(RULES)="/"+W$+"/":RULETEXT(RULES)=TEXTS+1:GOTO 5020
5170 IF KIND$<>"END" THEN WHY$="no record starts with "+KIND$:GOTO 4430
5180 TEXT$(TEXTS)="":ON ERROR GOTO 0
5190 FOR R=1 TO ROOMS:FOR D=1 TO 6
5200 BEYOND=DOOR(R,D):IF BEYOND<0 OR BEYOND>ROOMS THEN 5240
5210 IF BEYOND>0 AND ROOM$(BEYOND)="" THEN 5240
5220 NEXT D,R
5230 RETURN
5240 WHY$="room"+STR$(R)+" leads "+WAY$(D)+" to no room":GOTO 4430
5300 IF ERR=9 THEN WHY$="it is too big for the limits in line 50":RESUME 4430 ELSE ON ERROR GOTO 0
6000 REM --- SAVE and RESTORE, with a name if one is given
6010 FILE$="GAME":IF SAID>1 THEN FILE$=LEFT$(SAID$(2),8)
6020 FILE$=FILE$+".SAV":ON ERROR GOTO 6300
6030 IF VERB$="RESTORE" THEN 6100
6040 OPEN "O",1,FILE$
6050 WRITE #1,TITLE$,THINGS,HERE,SCORE,MOVES,FLAGS$
6060 FOR T=1 TO THINGS:WRITE #1,PLACE(T):NEXT T
6070 CLOSE:ON ERROR GOTO 0:PRINT "Saved as ";FILE$;"."
6080 RETURN
6100 REM Nothing changes until the whole file has been read
6110 OPEN "I",1,FILE$
6120 INPUT #1,W$,T,R,OLDSCORE,OLDMOVES,OLDFLAGS$
6130 IF W$<>TITLE$ OR T<>THINGS OR R<1 OR R>ROOMS THEN ERROR 54
6140 FOR T=1 TO THINGS:INPUT #1,SAVED(T):NEXT T
6150 CLOSE:ON ERROR GOTO 0
6160 FOR T=1 TO THINGS:PLACE(T)=SAVED(T):NEXT T
6170 HERE=R:SCORE=OLDSCORE:MOVES=OLDMOVES:FLAGS$=OLDFLAGS$:OVER=0:UNDOS=0
6180 PRINT "Restored.":GOTO 2000
6300 WHY$=FILE$+" is not a saved position of this game."
6310 IF ERR=53 THEN WHY$="There is no "+FILE$+"."
6320 IF VERB$="SAVE" THEN WHY$=FILE$+" cannot be written."
6330 RESUME 6340
6340 CLOSE:ON ERROR GOTO 0:GOTO 1900
6500 REM --- Note the position in SLOT of a ring. Line 235 keeps it if a move follows
6510 PAST(SLOT,0)=HERE:PAST(SLOT,THINGS+1)=SCORE:PAST(SLOT,THINGS+2)=MOVES
6520 FOR T=1 TO THINGS:PAST(SLOT,T)=PLACE(T):NEXT T
6530 PASTFLAGS$(SLOT)=FLAGS$:DEED$(SLOT)=""
6540 FOR S=1 TO SAID:DEED$(SLOT)=DEED$(SLOT)+" "+SAID$(S):NEXT S
6550 RETURN
6600 REM --- UNDO
6610 IF SAID>1 THEN WHY$="To take back a move, type UNDO alone.":GOTO 1900
6620 IF UNDOS=0 THEN WHY$="There is no move that can be undone.":GOTO 1900
6630 UNDOS=UNDOS-1:SLOT=(SLOT+MAXUNDO) MOD (MAXUNDO+1)
6640 HERE=PAST(SLOT,0):SCORE=PAST(SLOT,THINGS+1):MOVES=PAST(SLOT,THINGS+2)
6650 FOR T=1 TO THINGS:PLACE(T)=PAST(SLOT,T):NEXT T
6660 FLAGS$=PASTFLAGS$(SLOT):OVER=0
6670 PRINT "Undone:";DEED$(SLOT);".":GOTO 2000
8000 REM --- The words and the help of every game. "-" means that a word is ignored
8010 DATA WORD,NORTH,"N",WORD,SOUTH,"S",WORD,EAST,"E",WORD,WEST,"W",WORD,UP,"U",WORD,DOWN,"D"
8020 DATA WORD,GO,"WALK RUN CLIMB",WORD,TAKE,"GET PICK GRAB",WORD,LOOK,"L X EXAMINE READ"
8030 DATA WORD,SHOW,"I INV INVENTORY",WORD,WAIT,"Z",WORD,RESTORE,"LOAD",WORD,QUIT,"Q"
8040 DATA WORD,-,"A AN THE SOME AT TO WITH IN INTO ON FROM THEN"
8050 DATA HELP
8060 DATA TEXT,"Go about with N, S, E, W, U and D. Give orders such as TAKE KEY, DROP KEY or OPEN DOOR, several to a"
8070 DATA TEXT,"line if you put commas between. LOOK describes the place, and LOOK KEY a thing. SHOW lists what you"
8080 DATA TEXT,"carry. SAVE and RESTORE keep your position, under a name if you give one. AGAIN, or G, repeats a"
8090 DATA TEXT,"command, and UNDO takes back a move. There are also WAIT, SCORE and QUIT."
30000 REM === THE SAMPLE GAME. Reading on will spoil it ===
30010 DATA GAME,"THE LIGHT ON GANNET ROCK",100
30020 DATA TEXT,"You only rowed out with the post. But dusk is falling, the wind is rising, and the"
30030 DATA TEXT,"lighthouse is dark. The night ferry has ninety people aboard, and her pilot steers"
30040 DATA TEXT,"by that light."
31000 REM --- The map
31010 DATA ROOM,1,"The jetty",2,0,3,0,0,0
31020 DATA TEXT,"Your boat bumps against the piles. A path climbs north towards the dark tower, and a"
31030 DATA TEXT,"strip of shingle runs east."
31040 DATA ROOM,2,"The cliff path",4,1,0,5,0,0
31050 DATA TEXT,"The wind leans on you. The keeper's yard is to the north, and to the west a gate"
31060 DATA TEXT,"hangs open in a wall."
31070 DATA ROOM,3,"The shingle beach",6,0,0,1,0,0
31080 DATA TEXT,"A creel lies above the weed. Boot prints lead north into a cave, and none lead out."
31090 DATA ROOM,4,"The yard",7,2,8,0,0,0
31100 DATA TEXT,"Hens mutter in a coop beside the well. The tower's iron door is to the north, and"
31110 DATA TEXT,"the cottage to the east."
31120 DATA ROOM,5,"The walled garden",0,0,2,9,0,0
31130 DATA TEXT,"It is a garden of stalks, and the goat looks pleased with her work. A stone shed"
31140 DATA TEXT,"stands to the west, well away from the house."
31150 DATA ROOM,6,"The sea cave",0,3,0,0,0,0
31160 DATA TEXT,"The keeper lies on a ledge above the tide, with one boot off and an ankle like a"
31170 DATA TEXT,"pudding."
31180 DATA ROOM,7,"The foot of the tower",0,4,0,0,10,0
31190 DATA TEXT,"A stair winds up the wall. It has a hundred and twelve steps, and a polished brass"
31200 DATA TEXT,"rail."
31210 DATA ROOM,8,"The kitchen",0,0,0,4,12,0
31220 DATA TEXT,"The range is cold and supper is uneaten. There is a dresser with one drawer, and a"
31230 DATA TEXT,"ladder to the loft."
31240 DATA ROOM,9,"The oil store",0,0,5,0,0,0
31250 DATA TEXT,"NO SMOKING, say all four walls."
31260 DATA ROOM,10,"The watch room",0,0,0,0,11,7
31270 DATA TEXT,"The clockwork that turns the lens fills half the room. The log lies open on a desk."
31280 DATA ROOM,11,"The lamp room",0,0,13,0,0,10
31290 DATA TEXT,"The great lamp stands inside a lens as tall as you are. A low hatch leads east."
31300 DATA ROOM,12,"The loft",0,0,0,0,0,8
31310 DATA TEXT,"A bed is wedged under the slates, and a sampler hangs over it."
31320 DATA ROOM,13,"The gallery",0,0,0,11,0,0
31330 DATA TEXT,"One thin rail parts you from a great deal of weather. A gull has built her nest"
31340 DATA TEXT,"against it. Far out, the sea breaks white on the reef."
32000 REM --- Things
32010 DATA THING,LETTER,"a letter",-1
32020 DATA TEXT,"It is for the keeper, from the Lighthouse Board."
32030 DATA THING,BOATHOOK,"a boathook",1
32040 DATA TEXT,"Ten feet of ash, for catching what is out of reach."
32050 DATA THING,LANTERN,"a storm lantern",8
32060 DATA TEXT,"It has oil enough for one night."
32070 DATA THING,TURNIP,"a turnip",8
32080 DATA TEXT,"The last of the crop. It was kept indoors for its own safety."
32090 DATA THING,BLANKET,"a wool blanket",12
32100 DATA TEXT,"It is thick, dry and warm."
32110 DATA THING,OIL,"a can of oil",9
32120 DATA TEXT,"Two gallons of the Board's best paraffin."
32130 DATA THING,MATCHES,"a box of matches",0
32140 DATA TEXT,"There are plenty."
32150 DATA THING,HERRING,"a herring",0
32160 DATA TEXT,"It is past its best, though a bird might not think so."
32170 DATA THING,KEY,"an iron key",0
32180 DATA TEXT,"Its label says TOWER."
32190 DATA THING,CRANK,"a steel crank",0
32200 DATA TEXT,"It has a square socket."
32210 DATA THING,LEATHER,"a wash leather",0
32220 DATA TEXT,"It is soft enough for the finest glass."
32230 DATA FIXTURE,BOAT,"your boat",1
32240 DATA TEXT,"She is too small to meet a ferry in this sea."
32250 DATA FIXTURE,CREEL,"a creel",3
32260 DATA TEXT,"Nothing is left in it but a smell."
32270 DATA FIXTURE,WELL,"a well",4
32280 DATA TEXT,"The bucket floats nine feet down, with its handle up and its rope broken."
32290 DATA FIXTURE,HENS,"the hens",4
32300 DATA TEXT,"They saw nothing, and will say so to anyone."
32310 DATA FIXTURE,DOOR,"an iron door",4
32320 DATA TEXT,"It was made to keep out the Atlantic."
32330 DATA FIXTURE,GOAT,"a goat",5
32340 DATA TEXT,"She has two horns, one idea, and nothing left to eat."
32350 DATA FIXTURE,KEEPER,"the keeper",6
32360 DATA TEXT,"He is soaked through, and not as young as he was."
32370 DATA FIXTURE,DRESSER,"a dresser",8
32380 DATA TEXT,"It holds three plates and a drawer."
32390 DATA FIXTURE,CLOCKWORK,"the clockwork",10
32400 DATA TEXT,"It is wound by a square peg, far too stiff for fingers."
32410 DATA FIXTURE,LOG,"the log",10
32420 DATA TEXT,"'Lens sooted; that gull has had my leather again. Lamp dry. Clockwork run down. Will"
32430 DATA TEXT,"see to all three when I have lifted the creels.'"
32440 DATA FIXTURE,LAMP,"the great lamp",11
32450 DATA TEXT,"It has four wicks and a brass tank."
32460 DATA FIXTURE,LENS,"the lens",11
32470 DATA TEXT,"A thousand prisms, each of them spotless."
32480 DATA FIXTURE,SAMPLER,"a sampler",12
32490 DATA TEXT,"'FILL HER, WIND HER, WIPE HER BRIGHT. THEN, AND ONLY THEN, THE LIGHT.'"
32500 DATA FIXTURE,GULL,"a gull",13
32510 DATA TEXT,"She has a beak like a tin opener, and a hungry eye."
32520 DATA FIXTURE,NEST,"a nest",13
32530 DATA TEXT,"It is made of weed and stolen goods."
33000 REM --- Other words for things and deeds
33010 DATA WORD,BOATHOOK,"HOOK POLE",WORD,MATCHES,"MATCH BOX",WORD,OIL,"CAN PARAFFIN"
33020 DATA WORD,HERRING,"FISH",WORD,KEEPER,"MAN HIM",WORD,GULL,"BIRD",WORD,DRESSER,"DRAWER"
33030 DATA WORD,LAMP,"TANK WICK WICKS",WORD,LENS,"GLASS",WORD,CLOCKWORK,"CLOCK PEG",WORD,LETTER,"POST"
33040 DATA WORD,GIVE,"FEED OFFER THROW",WORD,OPEN,"UNLOCK",WORD,LOOK,"SEARCH",WORD,TALK,"ASK SPEAK"
33050 DATA WORD,WIPE,"CLEAN POLISH RUB",WORD,FILL,"POUR",WORD,WIND,"TURN",WORD,COVER,"WRAP WARM PUT"
34000 REM --- Finding the keeper
34010 DATA RULE,"OPEN DRESSER/LOOK DRESSER","AT 8 NOT IS RUMMAGED","SET RUMMAGED GAIN MATCHES SCORE 5"
34020 DATA TEXT,"Under a nest of string in the drawer you find a box of matches, and pocket it."
34030 DATA RULE,"LIGHT LANTERN","SEES LANTERN IS LIT",""
34040 DATA TEXT,"It is burning already."
34050 DATA RULE,"LIGHT LANTERN","SEES LANTERN NOT HAS MATCHES",""
34060 DATA TEXT,"You have nothing to light it with."
34070 DATA RULE,"LIGHT */USE MATCHES","AT 9 HAS MATCHES","END"
34080 DATA TEXT,"You strike a match, and for a moment Gannet Rock shows the finest light on the"
34090 DATA TEXT,"coast. The ferry sees it and is saved. You are much missed."
34100 DATA RULE,"LIGHT LANTERN","SEES LANTERN","SET LIT SCORE 5"
34110 DATA TEXT,"The wick catches, and the dusk steps back a pace."
34120 DATA RULE,"DARK","AT 6 NOT IS LIT",""
34130 DATA TEXT,"It is pitch dark. Somewhere, teeth are chattering. The beach is south."
34140 DATA RULE,"DARK","AT 6 NOT SEES LANTERN",""
34150 DATA TEXT,"Without the lantern you can see nothing. The beach is south."
34160 DATA RULE,"GIVE BLANKET/COVER KEEPER/USE BLANKET","SEES KEEPER HAS BLANKET","LOSE BLANKET GAIN KEY SET WARM SCORE 15"
34170 DATA TEXT,"By degrees he stops shaking. 'Never mind me, the tide won't reach here. See to the"
34180 DATA TEXT,"light!' He presses a key into your hand. 'You'll need the crank. I was knocking the"
34190 DATA TEXT,"rust off it on the well, and, er. It's in the bucket.'"
34200 DATA RULE,"TALK *","SEES KEEPER IS WARM",""
34210 DATA TEXT,"'Oil from the shed, crank from the well, and wipe the lens. Go on!'"
34220 DATA RULE,"TALK */TAKE KEEPER/HELP KEEPER","SEES KEEPER NOT IS WARM",""
34230 DATA TEXT,"'C-c-c,' he explains. He is too cold to speak, and too heavy to lift."
34240 DATA RULE,"GIVE LETTER","SEES KEEPER HAS LETTER IS WARM","LOSE LETTER SCORE 5"
34250 DATA TEXT,"He holds it to the lantern. 'They're sending an inspector,' he says. 'On the night"
34260 DATA TEXT,"ferry.'"
34270 DATA RULE,"GIVE LETTER","SEES KEEPER HAS LETTER",""
34280 DATA TEXT,"His fingers are too cold to hold it."
35000 REM --- The oil, the crank and the leather
35010 DATA RULE,"GO WEST","AT 5 NOT IS BRIBED","GOTO 2"
35020 DATA TEXT,"The goat lowers her head. You leave the garden sooner than you had planned."
35030 DATA RULE,"GIVE TURNIP/GIVE GOAT/USE TURNIP/DROP TURNIP","AT 5 HAS TURNIP","LOSE TURNIP SET BRIBED SCORE 10"
35040 DATA TEXT,"The goat carries the turnip into a corner, and takes no more interest in the shed."
35050 DATA RULE,"LOOK GOAT","AT 5 IS BRIBED",""
35060 DATA TEXT,"She is busy."
35070 DATA RULE,"TAKE BUCKET/TAKE CRANK/USE BOATHOOK/BOATHOOK BUCKET","AT 4 HAS BOATHOOK NOT IS RAISED","SET RAISED GAIN CRANK SCORE 10"
35080 DATA TEXT,"At the third try you hook the handle. Up comes the bucket, and you take out a steel"
35090 DATA TEXT,"crank."
35100 DATA RULE,"TAKE BUCKET/TAKE CRANK/LOOK BUCKET/GO DOWN","AT 4 NOT IS RAISED",""
35110 DATA TEXT,"Something gleams in the bucket, but it is nine feet down the well and your arm is"
35120 DATA TEXT,"not."
35130 DATA RULE,"LOOK WELL/LOOK BUCKET","AT 4 IS RAISED",""
35140 DATA TEXT,"There is only water now."
35150 DATA RULE,"LOOK CREEL/OPEN CREEL","AT 3 NOT IS BAITED","SET BAITED GAIN HERRING SCORE 5"
35160 DATA TEXT,"No lobster, but the bait is still there. You now have a herring."
35170 DATA RULE,"GIVE HERRING/GIVE GULL/USE HERRING/DROP HERRING","AT 13 HAS HERRING","LOSE HERRING LOSE GULL BRING LEATHER SCORE 10"
35180 DATA TEXT,"The wind whips the herring over the rail, and the gull goes after it. She was"
35190 DATA TEXT,"sitting on a wash leather."
35200 DATA RULE,"TAKE LEATHER/TAKE NEST/LOOK NEST/TAKE GULL","SEES GULL",""
35210 DATA TEXT,"A corner of wash leather sticks out from under the gull. You reach for it, and then"
35220 DATA TEXT,"count your fingers."
36000 REM --- The tower
36010 DATA RULE,"GO NORTH/OPEN DOOR/USE KEY","AT 4 HAS KEY NOT IS UNLOCKED","SET UNLOCKED SCORE 5 GOTO 7"
36020 DATA TEXT,"The key turns sweetly, and the wind helps you in."
36030 DATA RULE,"GO NORTH/OPEN DOOR","AT 4 NOT IS UNLOCKED",""
36040 DATA TEXT,"The door is locked. The keeper must have the key with him, wherever he is."
36050 DATA RULE,"WIND */USE CRANK/CRANK CLOCKWORK","AT 10 HAS CRANK","LOSE CRANK SET WOUND SCORE 5"
36060 DATA TEXT,"You fit the crank and wind until your arms burn. Overhead, two tons of glass begin"
36070 DATA TEXT,"to turn."
36080 DATA RULE,"WIND *","AT 10 NOT IS WOUND",""
36090 DATA TEXT,"It needs a crank."
36100 DATA RULE,"FILL */USE OIL/COVER OIL","AT 11 HAS OIL","LOSE OIL SET FILLED SCORE 5"
36110 DATA TEXT,"The tank swallows both gallons."
36120 DATA RULE,"WIPE */USE LEATHER","AT 11 HAS LEATHER NOT IS BRIGHT","SET BRIGHT SCORE 5"
36130 DATA TEXT,"Prism by prism, the soot comes away."
36140 DATA RULE,"WIPE *","AT 11 NOT IS BRIGHT",""
36150 DATA TEXT,"Your wet sleeve only smears it. This calls for a wash leather."
36160 DATA RULE,"LOOK LENS","AT 11 NOT IS BRIGHT",""
36170 DATA TEXT,"A thousand prisms, each of them black with soot."
36180 DATA RULE,"LIGHT */USE MATCHES","AT 11 NOT HAS MATCHES",""
36190 DATA TEXT,"You have nothing to light it with."
36200 DATA RULE,"LIGHT */USE MATCHES","AT 11 NOT IS FILLED",""
36210 DATA TEXT,"The wicks only smoulder. The tank is dry."
36220 DATA RULE,"LIGHT */USE MATCHES","AT 11 NOT IS BRIGHT",""
36230 DATA TEXT,"No ship would see it through the soot on that lens."
36240 DATA RULE,"LIGHT */USE MATCHES","AT 11 NOT IS WOUND",""
36250 DATA TEXT,"The lens is not turning. The pilot would take a steady light for the harbour, and"
36260 DATA TEXT,"steer straight at you."
36270 DATA RULE,"LIGHT */USE MATCHES","AT 11","SCORE 15 END"
36280 DATA TEXT,"The wicks catch, one from another, and a beam like a white road swings out over the"
36290 DATA TEXT,"sea. It finds the ferry two cables from the reef. For a long moment nothing changes;"
36300 DATA TEXT,"then her lights slide slowly to the left, and three blasts of her whistle come down"
36310 DATA TEXT,"the wind. You go below to put the kettle on and see about a stretcher. YOU HAVE WON."
37000 REM --- The ferry
37010 DATA RULE,"ALWAYS","MOVE 40",""
37020 DATA TEXT,"A smudge of smoke shows on the horizon. The ferry is on time."
37030 DATA RULE,"ALWAYS","MOVE 80",""
37040 DATA TEXT,"Night has come. You can make out the ferry's masthead light."
37050 DATA RULE,"ALWAYS","MOVE 105",""
37060 DATA TEXT,"The ferry's whistle sounds, close in, like a question. Hurry!"
37070 DATA RULE,"ALWAYS","MOVE 120","END"
37080 DATA TEXT,"There is a long groan of iron from the reef, and then a rocket. The lifeboat saves"
37090 DATA TEXT,"them all, but you will hear that sound for the rest of your life."
37100 DATA END
