1 REM SKERRY LIGHT, an adventure built on outline.bas
2 REM Its words are in skerry.txt. The routines used most come first, where BASIC finds them soonest.
3 CLEAR 59999: IF PEEK 60000<>62 THEN LOAD "v-speak" CODE: REM Unless it is there already
4 LOAD "skerrywds" CODE: GO TO 9000
10 REM say: print t$, broken between words, and pause at each screenful
11 LET cut=LEN t$+1: IF cut<=33 THEN GO TO 14
12 LET cut=33
13 IF t$(cut)<>" " THEN LET cut=cut-1: GO TO 13
14 IF rows=21 THEN PRINT #1;AT 0,0;"(more)": PAUSE 1: PAUSE 750: INPUT "": LET rows=0
15 POKE 23692,255: PRINT t$( TO cut-1): LET rows=rows+1
16 LET t$=t$(cut+1 TO ): IF t$<>"" THEN GO TO 11
17 RETURN
20 REM report: the actor does verb v$ to t$
21 LET t$=("Out of sight, " AND here<>room)+a$+" "+v$+("s" AND actor)+" "+t$: GO TO say
25 REM refuse: say why not, and drop the rest of the command
26 LET more=0: LET acted=0: IF actor THEN LET t$=a$+(" says" AND here=room)+(" calls" AND here<>room)+", """+t$+""""
27 GO TO say
30 REM name: x$ is what object x is called
31 RESTORE 7000+10*x: READ x$: RETURN
40 REM find: is object x near the actor, and who is its owner (-1 for nobody)?
41 LET place=o(x): LET owner=-1
42 IF place>inside AND place<held THEN LET place=o(place-inside) AND NOT s(place-inside): GO TO 42
43 IF place>=held THEN LET owner=place-held: LET place=room: IF owner THEN LET place=p(owner)
44 LET near=place=here: RETURN
50 REM gather: l$ names the loose things at a place
51 LET l$="": LET e$=""
52 FOR x=1 TO tin
53 IF o(x)=place THEN GO SUB name: LET l$=l$+(", " AND l$<>"" AND e$<>"")+e$: LET e$="a "+x$
54 NEXT x
55 LET l$=l$+(" and " AND l$<>"")+e$: RETURN
100 REM Step 1: read a command. After ten idle seconds the world goes on without one.
110 LET m=USR 60000: LET rows=0
120 IF NOT PEEK 60383 THEN GO SUB 550: GO TO 110
130 POKE 23692,255: PRINT ' INK 2;">";
140 FOR i=60318 TO 60317+PEEK 60315: PRINT INK 2;CHR$ PEEK i;: NEXT i
150 PRINT: LET rows=2
200 REM Step 2: parse its first clause
210 LET m=USR 60400: LET verb=0: LET actor=0
300 REM Step 3: act on the clause
310 LET more=PEEK 61123: LET tell=PEEK 61124: LET pers=PEEK 61125
320 LET vb1=PEEK 61126: LET vb2=PEEK 61127: LET fk1=PEEK 61129
330 LET ob1=PEEK 61131: LET ob2=PEEK 61132
340 LET acted=1: GO SUB 600: IF acted THEN GO SUB tick
400 REM Step 4: parse the next clause, if there is one
410 IF more THEN LET m=USR 60426: GO TO 310
500 REM Step 5: round again
510 GO TO 110
550 REM An idle minute. Now and then the weather fills the silence.
560 IF minute=6*INT (minute/6) THEN RESTORE 8400+weather: READ t$: GO SUB say: LET weather=weather+1 AND weather<3
570 GO TO tick
600 REM Settle who is to act. MORAG, GO NORTH is as good as TELL MORAG TO GO NORTH.
610 IF fk1 AND NOT tell AND (vb1=follow OR NOT (vb1+ob1)) THEN LET tell=1: LET pers=fk1: LET fk1=0: POKE 61124,1: POKE 61125,pers: IF more AND NOT vb1 THEN LET acted=0: RETURN
620 LET heard=actor: LET actor=0: LET a$="You": LET here=room
630 IF NOT tell THEN GO TO 700
640 IF NOT pers THEN LET t$="Say who you are talking to.": GO TO refuse
650 IF p(pers)<>room AND pers<>heard THEN LET t$=FN n$(pers)+" is not here.": GO TO refuse
660 LET actor=pers: LET a$=FN n$(actor): LET here=p(actor): IF r(actor)<5 THEN LET r(actor)=5
670 IF NOT vb1 AND actor<>heard OR vb1=help THEN GO TO 4000
680 IF actor=ewan THEN LET t$=("Get this mast off me first!" AND NOT freed)+("Not on this ankle. It must be you, Fergus and the lass." AND freed): GO TO refuse
690 IF actor=fergus AND NOT warmed THEN LET t$="Not a hand's turn till I've had a dram. I'm frozen to the bone.": GO TO refuse
700 REM Fill in what was left unsaid, as in GET TIN AND NOTE, or OPEN IT
710 IF vb2=it THEN LET ob2=ob1: LET ob1=topic
715 IF vb2=in AND PEEK 61128=it THEN LET ob2=topic
720 IF NOT vb1 AND ob1 AND verb>=look THEN LET vb1=verb
730 IF vb1=climb THEN LET vb1=vb2: IF vb1<north OR vb1>out THEN LET vb1=up
735 IF vb1=examine THEN LET vb1=look: IF NOT (ob1+fk1) THEN LET ob1=scenery
737 IF vb1=use AND NOT (ob1+fk1) THEN GO SUB 5200
738 IF vb1=keep AND fk1=ewan THEN LET vb1=use
740 IF NOT (vb1+ob1) AND (verb OR heard) THEN LET acted=0: RETURN
750 IF vb1<north OR vb1=it THEN LET t$="I don't follow that. HELP shows some things to try.": GO TO refuse
760 LET verb=vb1: IF verb<=out THEN GO TO 1000
770 IF actor AND verb>climb THEN LET t$="There's no time for that.": GO TO refuse
775 IF verb>=keep THEN GO TO 5300
800 REM Make sure of the object, x, called x$
810 IF verb>use AND verb<>drink OR verb=fill THEN GO TO 900
820 IF ob1=oil AND ob2=can AND verb<>drop THEN LET ob1=can: LET ob2=0
830 IF ob1=lamp AND here<>lamproom THEN LET ob1=lantern
840 IF verb=use AND fk1=ewan AND NOT ob1 THEN LET ob1=mast
850 IF verb=look AND NOT ob1 THEN GO TO 2000
860 IF NOT ob1 THEN LET t$="Name something that is here.": GO TO refuse
870 IF ob1=all THEN GO TO 4500
875 IF ob1=scenery THEN LET t$="That is no help tonight.": GO TO refuse
880 LET o(door)=here AND (here=yard OR here=garden): LET o(steamer)=here AND (here=jetty OR here=clifftop OR here>=lamproom)
885 LET x=ob1: GO SUB find: IF NOT near THEN LET t$="That is nowhere in sight.": GO TO refuse
890 GO SUB name: LET topic=x
900 REM Verb 10 is at line 2000, verb 11 at 2100, and so on
910 GO TO 1000+100*verb
1000 REM Verbs 2 to 9: go
1010 IF here=garden AND NOT unbarred AND (verb=west OR verb=in) THEN GO TO 2450
1020 RESTORE 6000+10*here: READ x$,next: FOR i=north TO verb: READ next: NEXT i
1030 IF NOT next THEN LET t$="There is no way there.": GO TO refuse
1040 IF next=tower AND NOT unlocked THEN GO SUB 2430: IF NOT unlocked THEN RETURN
1050 IF next=cave THEN LET x=lantern: GO SUB find: IF NOT (glowing AND (near OR place=cave)) THEN LET t$="It is black as pitch in there, and full of holes. Nobody could go in without a light.": GO TO refuse
1060 IF turner=actor THEN LET turner=-1
1070 IF holder=actor THEN LET holder=-1
1080 IF actor THEN LET i=actor: LET f(i)=0: LET r(i)=20: LET seen=here=room OR next=room: GO SUB 1800: IF NOT seen THEN LET v$="arrive": LET t$="at the "+x$+".": GO TO report
1090 IF actor THEN RETURN
1100 FOR i=1 TO 3
1110 IF f(i) AND p(i)=room THEN LET p(i)=next
1120 IF p(i)=next AND r(i)<5 THEN LET r(i)=5: REM People stop for a while when you meet them
1130 NEXT i
1140 LET room=next: LET here=room
1200 REM Describe the room: in full the first time, and on LOOK
1210 RESTORE 6000+10*room: READ t$,next: INK 1: LET t$="The "+t$: GO SUB say: INK 0
1220 LET w$="": FOR i=north TO down: READ next
1230 IF next THEN LET w$=w$+" "+" NSEWUD"(i)
1240 NEXT i
1250 READ next,next,t$: IF NOT v(room) THEN GO SUB say: LET v(room)=1
1260 LET place=room: GO SUB gather: IF l$<>"" THEN LET t$="You can see "+l$+".": GO SUB say
1270 LET both=f(morag) AND f(fergus): IF both THEN LET t$="Morag and Fergus are with you.": GO SUB say
1275 FOR i=1 TO 3
1280 IF p(i)=room AND (i=ewan OR NOT both) THEN GO SUB 1400
1290 NEXT i
1300 LET t$="Ways:"+w$: GO TO say
1400 REM Say what person i is doing
1410 LET t$="here"
1420 IF f(i) THEN LET t$="with you"
1430 IF i=fergus AND NOT warmed THEN LET t$="here, blue with cold"
1440 IF i=ewan AND NOT freed THEN LET t$="here, pinned by the leg under the mast"
1450 IF i=turner THEN LET t$="turning the capstan"
1460 IF i=holder THEN LET t$="hanging on to the cord"
1470 LET t$=FN n$(i)+" is "+t$+".": GO TO say
1500 REM tick: a minute passes
1510 LET minute=minute+1
1520 IF burning AND turner>=0 AND holder>=0 THEN GO TO 5000
1530 IF minute=60*INT (minute/60) THEN RESTORE 8500+minute/6: READ t$: INK 3: GO SUB say: INK 0: IF minute=midnight THEN GO TO 5100
1535 IF NOT reunited THEN IF p(morag)=room AND p(ewan)=room THEN LET reunited=1: LET t$="Morag throws her arms round her father's neck, and then tells him that his supper is ruined.": GO SUB say
1540 FOR i=1 TO 3
1550 LET r(i)=r(i)-1: IF r(i)<=0 AND NOT f(i) AND i<>turner AND i<>holder THEN GO SUB 1600
1560 NEXT i: RETURN
1600 REM Person i takes a step towards goal g(i). On reaching it, they rest and make for their other haunt, h(i).
1610 IF p(i)=g(i) THEN LET g(i)=h(i): LET h(i)=p(i): LET r(i)=3: RETURN
1620 REM The map is a tree, in which b(n) is the way back from room n to the jetty
1630 LET next=g(i)
1640 IF next>p(i) THEN IF b(next)<>p(i) THEN LET next=b(next): GO TO 1640
1650 IF b(next)<>p(i) THEN LET next=b(p(i))
1660 LET r(i)=2
1800 REM Person i moves to room next
1810 LET from=p(i): LET p(i)=next: RESTORE 6000+10*next: READ x$: IF next=room THEN RESTORE 6000+10*from: READ x$
1820 RESTORE 8000+10*i: READ v$
1830 IF from=room THEN LET t$=FN n$(i)+" "+v$+" off to the "+x$+".": GO TO say
1840 IF next=room THEN LET r(i)=r(i)+3: LET t$=FN n$(i)+" "+v$+" in from the "+x$+".": GO TO say
1850 RETURN
2000 REM Verb 10: LOOK or EXAMINE
2010 IF actor THEN LET t$="Look for yourself!": GO TO refuse
2015 IF fk1 AND NOT ob1 THEN GO TO 2070
2020 IF NOT ob1 THEN LET v(room)=0: GO TO 1200
2025 IF x=spyglass OR x=steamer THEN LET t$="The mail steamer is a spark in the south, "+STR$ (1+INT ((midnight-minute)/10))+" miles off and heading straight for the reef.": GO TO say
2030 READ place,t$
2035 IF x=lantern AND glowing OR x=lamp AND burning THEN LET t$=t$+" It is alight."
2040 IF o(oil)=inside+x THEN LET t$=t$+" There is oil in it."
2045 IF s(x) THEN LET t$=t$+" It is shut."
2050 IF x=door THEN LET t$=t$+(" It is locked." AND here=yard AND NOT unlocked)+(" It is barred on the inside." AND here=garden AND NOT unbarred)
2055 IF NOT s(x) THEN LET place=inside+x: GO SUB gather: IF l$<>"" THEN LET t$=t$+" It holds "+l$+"."
2060 GO TO say
2070 IF p(fk1)<>room THEN LET t$=FN n$(fk1)+" is not here.": GO TO refuse
2075 RESTORE 8000+10*fk1: READ v$,t$: LET place=held+fk1: GO SUB gather
2080 LET t$=t$+(" "+FN n$(fk1)+" has "+l$+"." AND l$<>""): GO TO say
2100 REM Verb 11: GET
2110 IF x=oil THEN GO TO 2700
2115 IF x=mast OR x=cord THEN GO TO 2800
2120 IF x>tin THEN LET t$="The "+x$+" stays where it is.": GO TO refuse
2130 IF o(x)=held+actor THEN LET t$=("I" AND actor)+("You" AND NOT actor)+" have that already.": GO TO refuse
2140 IF o(x)=inside+lamp THEN LET t$="It is needed where it is.": GO TO refuse
2150 LET o(x)=held+actor: LET v$="take": LET t$="the "+x$+".": GO TO report
2200 REM Verb 12: DROP, or PUT in a container
2205 IF x=oil THEN GO TO 2700
2210 IF x>tin OR owner<>actor AND NOT ob2 THEN GO TO 2360
2215 IF o(x)=inside+lamp THEN GO TO 2140
2220 IF x=wick AND here=lamproom AND NOT ob2 THEN LET ob2=lamp
2222 IF vb2=in AND NOT ob2 THEN LET ob2=scenery
2225 IF NOT ob2 THEN LET o(x)=here: LET v$="put": LET t$="down the "+x$+".": GO TO report
2230 IF ob2<tin OR ob2>lamp OR ob2=lamp AND x<>wick OR ob2=tin AND (x<matches OR x=tin) THEN LET t$="It won't go in there.": GO TO refuse
2235 LET y$=x$: LET x=ob2: GO SUB name: GO SUB find
2240 IF s(x) OR NOT near THEN LET t$="The "+x$+" is "+("shut." AND near)+("not here." AND NOT near): GO TO refuse
2250 LET o(ob1)=inside+x: LET v$="put": LET t$="the "+y$+" in the "+x$+".": GO TO report
2300 REM Verb 13: GIVE. Somebody who is told to give, but not to whom, gives to you.
2310 IF owner<>actor THEN GO TO 2360
2315 IF x=oil THEN LET x=can: GO SUB name
2320 LET y$="you": LET place=room: IF fk1 THEN LET y$=FN n$(fk1): LET place=p(fk1)
2325 IF fk1=actor OR place<>here THEN LET t$="Give it to whom? They must be here.": GO TO refuse
2330 LET o(x)=held+fk1: LET v$="hand": LET t$=y$+" the "+x$+".": GO SUB report
2340 IF x=flask AND fk1=fergus THEN LET warmed=1: LET o(flask)=0: LET f(fergus)=1: LET t$="He drains it, shudders, and turns slowly from blue to red. ""That's the thaw! Lead on, and just tell me what wants doing.""": GO TO say
2345 IF x=scarf AND fk1=morag AND NOT reunited THEN LET t$="She goes white. ""I knitted that. Where was it? Take me there!""": LET f(morag)=1: GO TO say
2350 RETURN
2360 LET t$=("I" AND actor)+("You" AND NOT actor)+" don't have that.": GO TO refuse
2400 REM Verb 14: OPEN
2402 IF x=cord THEN GO TO 2800
2405 IF x=hatch AND NOT unbarred THEN GO TO 2450
2410 IF x=door AND here=yard AND NOT unlocked THEN GO TO 2430
2412 IF x=door AND here=garden AND NOT unbarred THEN GO TO 2450
2415 IF NOT s(x) THEN LET t$="That needs no opening.": GO TO refuse
2420 LET s(x)=0: LET y$=x$: LET place=inside+x: GO SUB gather
2425 LET v$="open": LET t$="the "+y$+"."+(" Inside is "+l$+"." AND l$<>""): GO TO report
2430 REM The tower door
2435 LET x=key: GO SUB find: IF NOT near THEN LET t$="The tower door is locked, and the keeper has the only key.": GO TO refuse
2440 LET unlocked=1: LET v$="unlock": LET t$="the tower door. The wind flings it wide.": GO TO report
2450 REM The oil store's door
2455 IF actor<>morag THEN LET t$="The door's bar has dropped on the inside, and only a child could get through the hatch.": GO TO refuse
2460 LET x=lantern: GO SUB find: IF owner<>morag OR NOT glowing THEN LET t$="It's dark in there, and there's rats. Not unless I have a light of my own to hold.": GO TO refuse
2470 LET unbarred=1: LET t$="Morag pushes the lantern through the hatch and wriggles after it. There is a squeak, a word that her father would not like, and a thud. She opens the door, black with dust and very proud.": GO TO say
2500 REM Verb 15: CLOSE
2510 IF x<tin OR x>trunk OR s(x) THEN LET t$="That needs no closing.": GO TO refuse
2520 LET s(x)=1: LET v$="shut": LET t$="the "+x$+".": GO TO report
2600 REM Verb 16: LIGHT
2605 IF x=matches THEN LET x=ob2: IF NOT x THEN LET t$="Say what to light with them.": GO TO refuse
2610 IF x=wick AND o(wick)=inside+lamp THEN LET x=lamp
2615 GO SUB find: IF x<>lantern AND x<>lamp OR NOT near THEN LET t$="This is no night for bonfires.": GO TO refuse
2620 IF x=lantern AND glowing OR x=lamp AND burning THEN LET t$="It is alight already.": GO TO refuse
2630 LET y=x: LET x=matches: GO SUB find: IF NOT near THEN LET t$="There is nothing here to light it with.": GO TO refuse
2640 LET v$="light": IF y=lantern THEN LET glowing=1: LET t$="the lantern. The dark steps back a pace.": GO TO report
2650 IF o(oil)<>inside+lamp THEN LET t$="The lamp is dry. It needs oil.": GO TO refuse
2660 IF o(wick)<>inside+lamp THEN LET t$="The lamp needs a new wick.": GO TO refuse
2670 LET burning=1: LET t$="the lamp, and the lens fills with gold. Now the blind must be held up and the capstan turned, both at once.": GO TO report
2700 REM Verb 17: FILL or POUR. The oil has one road, from cask to can to lamp.
2710 IF o(oil)=inside+lamp THEN LET t$="The lamp has oil enough.": GO TO refuse
2720 LET x=can: GO SUB find: IF NOT near THEN LET t$="Oil needs a can to carry it.": GO TO refuse
2730 IF here=store AND o(oil)=inside+cask THEN LET o(oil)=inside+can: LET v$="fill": LET t$="the can from the cask, to the last drop.": GO TO report
2740 IF o(oil)=inside+cask THEN LET t$="There is no oil here.": GO TO refuse
2750 IF here<>lamproom THEN LET t$="That oil is for the great lamp.": GO TO refuse
2760 LET o(oil)=inside+lamp: LET v$="pour": LET t$="the oil into the lamp.": GO TO report
2800 REM Verb 18: USE, PULL, LIFT, TURN, RING and the like
2805 IF x=mast AND NOT freed THEN GO TO 4200
2810 IF x=bell THEN GO TO 4300
2815 IF x=capstan OR x=cord THEN GO TO 4400
2820 IF x=spyglass THEN GO TO 2010
2825 IF x=lantern OR x=matches OR x=lamp THEN GO TO 2600
2830 IF x=can OR x=oil THEN GO TO 2700
2835 IF x=wick AND here=lamproom THEN GO TO 2200
2840 IF x=key AND here=yard THEN LET x=door
2845 IF x=door OR s(x) THEN GO TO 2400
2850 LET t$="Nothing would come of that.": GO TO refuse
2900 REM Verb 19: FOLLOW. What comes after it on the line is for you again.
2910 IF NOT actor THEN LET t$="Say who is to follow you.": GO TO refuse
2920 IF turner=actor THEN LET turner=-1
2930 IF holder=actor THEN LET holder=-1
2940 POKE 61124,0: LET f(actor)=1: LET p(actor)=room: LET t$=a$+" falls in behind you.": GO TO say
3000 REM Verb 20: WAIT
3010 IF NOT actor THEN LET t$="Time passes.": GO TO say
3020 POKE 61124,0: LET f(actor)=0: LET r(actor)=midnight: LET v$="settle": LET t$="down to wait.": GO TO report
3100 REM Verb 21: INVENTORY
3110 LET place=held+actor: GO SUB gather: LET acted=0
3120 LET t$=a$+(" has " AND actor)+(" have " AND NOT actor)+l$+("nothing" AND l$="")+".": GO TO say
3300 REM Verb 23: DRINK. Verb 22, CLIMB, has become a direction by now.
3310 LET t$=("Somebody else needs it more." AND x=flask)+("You are not that thirsty." AND x<>flask): GO TO refuse
3400 REM Verb 24: HIT
3410 LET t$="The sea is doing all the violence that is needed.": GO TO refuse
3500 REM Verb 25: SLEEP until the next hour
3510 LET minute=60*INT (minute/60)+59: LET t$="You shut your eyes, only for a moment...": GO TO say
3600 REM Verb 26: HELP
3610 IF fk1 THEN GO TO 3700
3620 LET acted=0: RESTORE 8600: FOR i=1 TO 5: READ t$: GO SUB say: NEXT i: RETURN
3700 REM Verb 27: HINT at the first deed that is still undone
3710 GO SUB 4600: RESTORE 8700+10*undone: READ t$: LET acted=0: GO TO say
3800 REM Verb 28: SCORE
3810 GO SUB 4600: LET acted=0: LET hour=INT (minute/60): LET w$=STR$ (100+minute-60*hour)
3820 LET t$="It is "+STR$ (7+hour)+":"+w$(2 TO )+", and you have scored "+STR$ score+" out of 100.": GO TO say
3900 REM Verb 29: QUIT
3910 LET t$="You turn your collar up and your back on the sea.": GO SUB say: GO TO 5100
4000 REM Talk. Asked for something that they hold, people hand it over.
4010 IF ob1 AND ob1<=tin THEN IF o(ob1)=held+actor THEN LET x=ob1: GO SUB name: LET fk1=0: GO TO 2320
4020 LET stage=freed+unbarred*freed: IF actor=fergus THEN LET stage=warmed+freed
4030 RESTORE 8001+10*actor+stage: READ t$: LET t$=a$+" says, """+t$+"""": GO TO say
4200 REM The mast
4210 IF actor<>fergus THEN LET t$="It won't stir. That needs a boatman's shoulders.": GO TO refuse
4215 IF room<>cave THEN LET t$="I'll need you in here to pull him clear.": GO TO refuse
4220 LET freed=1: LET o(key)=held: LET r(ewan)=3
4230 LET t$="Fergus gets his back under the mast and heaves. You drag Ewan clear, and he presses a brass key into your hand. ""Never mind me, I can hop home. See to the light!""": GO TO say
4300 REM The bell fetches anybody who is free to come
4310 LET v$="ring": LET t$="the bell. It carries to every corner of the island.": GO SUB report
4320 FOR i=morag TO fergus
4330 IF p(i)<>here AND i<>turner AND i<>holder THEN LET p(i)=here: LET r(i)=10: LET f(i)=0: LET t$=FN n$(i)+" comes running.": GO SUB say
4340 NEXT i: RETURN
4400 REM The two posts. Whoever takes one stays at it.
4410 IF x=capstan AND actor=morag THEN LET t$="It's too stiff for me. I could hold the cord, though.": GO TO refuse
4420 IF actor THEN LET f(actor)=0: POKE 61124,0
4430 IF x=capstan THEN LET turner=actor: LET v$="lean": LET t$="on the capstan. Overhead the lens begins to turn, but it will stop if it is left.": GO TO report
4440 LET holder=actor: LET v$="haul": LET t$="on the cord. The blind rises, but it will fall if it is left.": GO TO report
4500 REM GET ALL and DROP ALL
4510 IF verb<>get AND verb<>drop THEN LET t$="One thing at a time.": GO TO refuse
4520 LET count=0: LET target=ob2
4530 FOR j=1 TO tin: LET x=j: GO SUB find
4540 IF verb=get AND near AND owner<0 AND o(j)<>inside+lamp OR verb=drop AND o(j)=held+actor AND j<>target THEN LET count=count+1: LET ob1=j: LET ob2=target: GO SUB name: GO SUB 900
4550 NEXT j: IF count THEN RETURN
4560 LET t$="There is nothing to move.": GO TO refuse
4600 REM Ten points for each deed. The first that is not done is number undone.
4610 LET score=0: LET undone=9: RESTORE 4640
4620 FOR i=1 TO 8: READ done: LET score=score+10*done: IF NOT done AND i<undone THEN LET undone=i
4630 NEXT i: RETURN
4640 DATA glowing,warmed,freed,unbarred,unlocked,o(oil)=inside+lamp,o(wick)=inside+lamp,burning
5000 REM The light is shown
5010 LET t$="": GO SUB say: FOR i=0 TO 12 STEP 4: BORDER 6: BEEP .15,i: BORDER 7: BEEP .05,i: NEXT i
5020 LET t$="A great spoke of light swings out over the water, and picks the reef white from the dark. Far off a whistle sounds. Slowly the steamer's lamps draw apart as she turns for the open channel.": GO SUB say
5030 LET t$="Two hundred people will sleep through tonight and never know your name. Ewan writes it in the log.": GO SUB say
5040 GO SUB 4600: LET score=score+20: LET t$="YOU HAVE WON, in "+STR$ minute+" minutes.": GO SUB say: GO TO 5120
5100 REM The end
5110 GO SUB 4600
5120 LET t$="You scored "+STR$ score+" out of 100.": GO SUB say: GO TO 9999
5200 REM The parser reads three letters, and so takes RESTORE for RESCUE. Look at what was typed.
5210 LET w$="": FOR i=60318 TO 60317+PEEK 60315: LET w$=w$+CHR$ PEEK i: NEXT i
5220 FOR i=1 TO LEN w$-4: IF w$(i TO i+4)="RESTO" THEN LET vb1=recall
5230 NEXT i: RETURN
5300 REM Verbs 32 and 33: SAVE and RESTORE. A position is 100 numbers of two bytes at z, and then the mark m$.
5310 IF ob1+fk1 THEN LET t$="SAVE by itself keeps your position, and RESTORE brings it back.": GO TO refuse
5320 LET acted=0: LET z=65000: LET m$="Skerry 1": IF verb=recall THEN GO TO 5400
5330 GO SUB 5600: FOR i=1 TO 8: POKE z+199+i,CODE m$(i): NEXT i
5340 GO SUB 5800: SAVE "skerrysav" CODE z,208: GO SUB 5850
5350 LET t$="Saved. RESTORE will bring you back here.": GO TO say
5400 REM If there is no save, LOAD finds skerrysav.hex, which is a single zero. Nothing changes until the mark is seen.
5410 POKE z,255: POKE z+207,0: POKE 23692,255
5420 GO SUB 5800: LOAD "skerrysav" CODE z,208: GO SUB 5850: LET rows=rows+4
5430 IF NOT PEEK z THEN LET t$="There is no saved position. SAVE makes one.": GO TO refuse
5440 FOR i=1 TO 8: IF PEEK (z+199+i)<>CODE m$(i) THEN GO TO 5500
5450 NEXT i: GO SUB 5600: CLS: LET rows=0: LET t$="Restored.": GO SUB say: GO SUB 3800
5460 LET v(room)=0: GO TO 1200
5500 REM The tape has failed
5510 LET t$="skerrysav.tap is damaged, or is not a position of this game.": IF verb=keep THEN LET t$="Not saved: skerrysav.tap could not be written."
5520 GO TO refuse
5600 REM Copy the position to z or, for RESTORE, from it
5610 LET j=z: LET carry=5710
5620 FOR i=1 TO 28: LET x=o(i): GO SUB carry: LET o(i)=x: LET x=s(i): GO SUB carry: LET s(i)=x: NEXT i
5630 FOR i=1 TO 16: LET x=v(i): GO SUB carry: LET v(i)=x: NEXT i
5640 FOR i=1 TO 3: LET x=p(i): GO SUB carry: LET p(i)=x: LET x=g(i): GO SUB carry: LET g(i)=x: LET x=h(i): GO SUB carry: LET h(i)=x
5645 LET x=r(i): GO SUB carry: LET r(i)=x: LET x=f(i): GO SUB carry: LET f(i)=x: NEXT i
5650 LET x=glowing: GO SUB carry: LET glowing=x: LET x=warmed: GO SUB carry: LET warmed=x: LET x=freed: GO SUB carry: LET freed=x
5660 LET x=unbarred: GO SUB carry: LET unbarred=x: LET x=unlocked: GO SUB carry: LET unlocked=x: LET x=burning: GO SUB carry: LET burning=x
5670 LET x=reunited: GO SUB carry: LET reunited=x: LET x=turner: GO SUB carry: LET turner=x: LET x=holder: GO SUB carry: LET holder=x
5680 LET x=minute: GO SUB carry: LET minute=x: LET x=topic: GO SUB carry: LET topic=x: LET x=weather: GO SUB carry: LET weather=x
5690 LET x=room: GO SUB carry: LET room=x: RETURN
5700 REM carry: x to or from address j. 500 is added, as x may be negative.
5710 IF verb=keep THEN POKE j,INT ((x+500)/256): POKE j+1,x+500-256*PEEK j
5720 LET x=256*PEEK j+PEEK (j+1)-500: LET j=j+2: RETURN
5800 REM Send the next error to line 5500, by way of some code at 65280
5810 RESTORE 5830: FOR i=65280 TO 65300: READ x: POKE i,x: NEXT i: LET x=65280: GO TO 5860
5820 REM ld hl,4867; push hl; ld hl,5500; ld (NEWPPC),hl; ld (iy+10),0; ld (iy+0),255; jp 7037
5830 DATA 33,3,19, 229, 33,124,21, 34,66,92, 253,54,10,0, 253,54,0,255, 195,125,27
5850 LET x=4867: REM Give errors back to the ROM
5860 LET j=PEEK 23613+256*PEEK 23614: POKE j+1,INT (x/256): POKE j,x-256*PEEK (j+1): RETURN
6000 REM Rooms, at 6000 plus ten times their number: name; the way back; N, S, E, W, U, D, IN, OUT; description
6010 DATA "jetty",0,2,0,3,0,0,0,3,0,"Black water slaps at the stones, where the ferry boat tugs at her moorings. A boathouse leans away to the east. North, high above the cliff, the tower stands dark."
6020 DATA "cliff foot",1,0,1,0,4,6,0,0,0,"Wet steps climb up into the wind. The jetty is south, and a line of footprints goes west along the shore. None come back."
6030 DATA "boathouse",1,0,0,0,1,0,0,0,1,"It smells of tar and old herring. Nets hang from the rafters, and under them sits a seaman's chest."
6040 DATA "beach",2,5,0,2,0,0,0,5,0,"Last night's gale has heaped the shingle with weed and wreckage. To the north a cave opens in the cliff. That may be only the wind, groaning in it."
6050 DATA "cave",4,0,4,0,0,0,0,0,4,"Shadows leap on the dripping walls. The sea has rammed a ship's mast in here, and the tide mark is well above your head."
6060 DATA "cliff top",2,8,0,0,7,0,2,0,0,"The wind nearly has you over. Far out beyond the reef are the lights of the steamer. Paths run north to the tower and west to a ruin."
6070 DATA "chapel",6,0,0,6,0,0,0,0,6,"The roof went long ago, but the fog bell still hangs in its arch. A gull has built an untidy nest on the altar."
6080 DATA "yard",6,13,6,9,11,0,0,13,0,"White walls keep off the worst of the weather. The door of the tower is north, the keeper's cottage east, and his garden west."
6090 DATA "kitchen",8,0,0,0,8,10,0,0,8,"The range has gone cold. The table is laid for two, and neither supper has been touched. A ladder leads up."
6100 DATA "loft",9,0,0,0,0,0,9,0,9,"Rain drums on the slates, just over your head. Between two narrow beds stands a trunk."
6110 DATA "garden",8,0,0,8,12,0,0,12,0,"A few rows of kale lie flat in the wind. To the west is the oil store, with a stout door and, low in the wall, a little hatch."
6120 DATA "oil store",11,0,0,11,0,0,0,0,11,"The air is thick with paraffin. One cask is left on the rack, and something with a tail has just gone behind it."
6130 DATA "tower foot",8,0,8,0,0,14,0,0,8,"Iron stairs wind up into the gloom. The whole tower hums in the wind like a bottle."
6140 DATA "watch room",13,0,0,0,0,15,13,0,0,"Here is the keeper's desk. The weight that drives the lens lies in a tangle of snapped chain, but there is a capstan for turning it by hand."
6150 DATA "lamp room",14,0,0,16,0,0,14,0,16,"The great lamp stands inside a lens taller than you are. An iron storm blind covers the glass, with a cord to raise it. The gallery is east."
6160 DATA "gallery",15,0,0,0,15,0,0,15,0,"You cling to a thin rail, a long way above the sea. The reef shows its teeth below, and the steamer comes steadily on."
7000 REM Objects, at 7000 plus ten times their number: name, place, description
7001 REM A place is a room, 20 plus a container, or 50 plus a holder (you are 0). Objects 1 to 11 can be carried, and 7 to 10 fit in the tin.
7010 DATA "lantern",32,"A storm lantern, well filled."
7020 DATA "flask of whisky",33,"The label says, ""For shipwrecks and the like."""
7030 DATA "copper can",3,"A gallon can with a long spout."
7040 DATA "red scarf",4,"It is badly knitted, with love. The name EWAN is stitched on one end."
7050 DATA "logbook",14,"""Chain gone, and the catch of the blind. It is work for two now, one at the capstan and one on the cord. Left my last wick on the rail to air, and that thief of a gull has it."""
7060 DATA "spyglass",16,""
7070 DATA "box of matches",31,"They are dry, for a wonder."
7080 DATA "brass key",0,"It is stamped TOWER."
7090 DATA "new wick",34,"A cotton wick as wide as your hand, and only a little pecked."
7100 DATA "note",9,"""Morag, I am away to the beach to see what the gale has left us. Back by four. Keep out of the tin, and out of my trunk. Father."""
7110 DATA "biscuit tin",9,"The old Queen frowns from the lid."
7120 DATA "chest",3,"It has rope handles and no lock."
7130 DATA "trunk",10,"The keeper's own, with his best coat folded on top."
7140 DATA "nest",7,"It is made of weed and stolen goods."
7150 DATA "lamp",15,"A brass burner, which takes a gallon of oil and a wide wick."
7160 DATA "oil",37,"Best paraffin."
7170 DATA "cask",12,"It has a tap, and is far too big for the stairs."
7180 DATA "mast",5,"Twenty feet of sodden pine."
7190 DATA "bell",7,"Round its lip is written, ""When I call, come all."""
7200 DATA "capstan",14,"It turns the lens in the room above, for as long as somebody pushes."
7210 DATA "cord",15,"It raises the blind. The catch is broken, so somebody must hold it."
7220 DATA "door",0,"Oak, and built for worse nights than this."
7230 DATA "hatch",11,"It was cut for a cat, and a large one. A child might manage it."
7240 DATA "boat",1,"She will not put out again in this sea."
7250 DATA "steamer",0,""
7260 DATA "trail",2,"A big man in sea boots went west, some hours ago."
8000 REM People, at 8000 plus ten times their number: gait and description, then three things to say as the story goes on
8010 DATA "skips","The keeper's daughter is nine, as thin as an eel, and trying not to look frightened."
8011 DATA "Father went out at two and he's not come back. I've looked everywhere but the shore. I'm not allowed there by myself."
8012 DATA "The oil store has barred itself again. Father always sends me in by the hatch."
8013 DATA "I can hold the cord! I've done it before. Just tell me."
8020 DATA "stumps","The ferryman is built like a bollard, and twice as strong."
8021 DATA "Four hours at the oars, and I can't feel my hands. Ewan keeps a drop of something by his bed, so they say."
8022 DATA "It's not like Ewan to let her go dark. Did you see yon footprints under the cliff?"
8023 DATA "If there's a thing to be turned or lifted, I'm your man."
8030 DATA "limps","The keeper is grey with pain, but his eyes keep turning towards the tower."
8031 DATA "The key's in the pocket I'm lying on. Fetch Fergus, and tell him to lift this mast."
8032 DATA "She needs oil from the store and a new wick. Read my log, in the watch room."
8033 DATA "Oil, wick, match. Then one on the cord and one at the capstan. Go on!"
8390 REM The weather
8400 DATA "The wind drops, draws breath, and comes on again."
8401 DATA "A big sea lands. You feel it through your boots."
8402 DATA "Somewhere a gull complains."
8403 DATA "You can taste salt."
8500 REM The hours
8510 DATA "Eight o'clock. The clouds close over the moon."
8520 DATA "Nine o'clock. The wind is rising."
8530 DATA "Ten o'clock. Sleet rattles across the island."
8540 DATA "Eleven o'clock. Between gusts you can hear the steamer's engines."
8550 DATA "Midnight. There is a long, low grinding from the reef. One red rocket climbs into the rain, and then another. You were too late."
8600 REM Help
8610 DATA "Move with N, S, E, W, U and D. LOOK, EXAMINE, GET, DROP, OPEN, GIVE and I (inventory) work as you would hope, as do others."
8620 DATA "String commands together: GET TIN AND OPEN IT, THEN GO UP."
8630 DATA "TALK TO people, or give orders: TELL MORAG TO FOLLOW ME, or ASK FERGUS TO GO UP AND OPEN TRUNK."
8640 DATA "People move while you think."
8650 DATA "Also: HINT, SCORE, WAIT, SAVE, RESTORE, QUIT."
8700 REM Hints, in the order of line 4640
8710 DATA "You need a light of your own. Open things in the boathouse and the kitchen."
8720 DATA "Fergus would be more use with a drink in him. Try the loft. The chapel bell will fetch him."
8730 DATA "Follow the footprints with Fergus and the lantern, and tell him to lift what you can't."
8740 DATA "Bring Morag to the garden, give her the lantern, and tell her to enter the hatch."
8750 DATA "Ewan's key opens the tower."
8760 DATA "Fill the can from the boathouse in the oil store, and pour it into the lamp at the top of the tower."
8770 DATA "Examine the nest in the chapel. What you find goes in the lamp."
8780 DATA "Light the lamp with a match."
8790 DATA "Tell somebody to hold the cord, then go down and turn the capstan yourself."
9000 REM BASIC seeks variables in the order that they were made, so the busiest come first
9001 LET cut=0: LET rows=0: LET i=0: LET x=0: LET place=0: LET next=0: LET room=0: LET here=0: LET actor=0: LET verb=0: LET vb1=0: LET ob1=0
9002 DIM o(28): DIM s(28): REM Objects: place, and whether shut
9003 DIM p(3): DIM g(3): DIM h(3): DIM r(3): DIM f(3): REM People: place, goal, other haunt, minutes of rest, and whether following
9004 DIM b(16): DIM v(16): REM Rooms: the way back, and whether visited
9005 REM Names for routines, verbs, rooms, objects and people
9010 LET say=11: LET report=21: LET refuse=26: LET name=31: LET find=41: LET gather=51: LET tick=1510
9020 LET inside=20: LET held=50: LET midnight=300
9030 LET north=2: LET west=5: LET up=6: LET down=7: LET in=8: LET out=9: LET look=10: LET get=11: LET drop=12
9040 LET fill=17: LET use=18: LET follow=19: LET climb=22: LET drink=23: LET help=26: LET it=30: LET examine=31: LET keep=32: LET recall=33
9050 LET jetty=1: LET cave=5: LET clifftop=6: LET yard=8: LET garden=11: LET store=12: LET tower=13: LET lamproom=15
9060 LET lantern=1: LET flask=2: LET can=3: LET scarf=4: LET spyglass=6: LET matches=7: LET key=8: LET wick=9: LET tin=11: LET trunk=13
9070 LET lamp=15: LET oil=16: LET cask=17: LET mast=18: LET bell=19: LET capstan=20: LET cord=21: LET door=22: LET hatch=23
9080 LET steamer=25: LET all=27: LET scenery=28: LET morag=1: LET fergus=2: LET ewan=3
9090 DEF FN n$(i)=("Morag" AND i=morag)+("Fergus" AND i=fergus)+("Ewan" AND i=ewan)
9100 REM The title
9110 BORDER 7: PAPER 7: INK 0: CLS
9120 FOR i=0 TO 6: PRINT PAPER 1;TAB 31;" ": NEXT i
9130 PRINT PAPER 1; INK 7;AT 1,4;"\.:\:.";AT 2,4; INK 0;"\::\::"; INK 7;AT 3,4;"\::\::";AT 4,4; INK 2;"\::\::"; INK 7;AT 5,4;"\::\::"; INK 0;AT 6,1;"\..\.:\::\::\::\::\::\:.\..";
9140 PRINT PAPER 1; INK 6;AT 2,13;"SKERRY LIGHT"; INK 5;AT 6,10;"~~ ~~~  ~~ ~~~~ ~~  ~~";AT 8,0;
9150 LET t$="Seven o'clock, on a wild night in November 1893. Fergus has rowed you out to Skerry with the keeper's letters, and the light, which has not failed in forty years, is dark.": GO SUB say: PRINT
9160 LET t$="At midnight the mail steamer will reach the reef.": GO SUB say: PRINT
9170 LET t$="Type HELP if you need it.": GO SUB say
9200 REM Put everything in its place
9210 FOR i=1 TO 16: RESTORE 6000+10*i: READ x$,b(i): NEXT i
9230 FOR x=1 TO all-1: GO SUB name: READ o(x): LET s(x)=x>=tin AND x<=trunk: NEXT x
9260 RESTORE 9270: FOR i=1 TO 3: READ p(i),g(i),h(i),r(i): NEXT i
9270 DATA 9,7,9,8, 1,3,2,5, 5,9,9,999
9280 REM The story so far. The turner and the holder are whoever is at the capstan and the cord.
9290 LET glowing=0: LET warmed=0: LET freed=0: LET unbarred=0: LET unlocked=0: LET burning=0: LET reunited=0: LET turner=-1: LET holder=-1
9300 LET minute=0: LET topic=0: LET weather=0: LET room=jetty
9310 PRINT #1;AT 0,0;"Press ENTER to step ashore.": PAUSE 0: CLS: LET rows=0: GO SUB 1200: GO TO 100
9999 REM RUN starts another game
