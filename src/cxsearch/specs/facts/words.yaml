# Word lists for the response parser. Words are lowercase, without apostrophes.

# Stop words. A clause that consists of stop words, words of the question and one candidate answer
# asserts that answer.
glue: >-
  a an the is are was were be would will it its that thats this there theres they their them of for
  in on at to by as with into has have had does do did you your we i s answer correct right name
  named called known written stands stand means mean represents represented refers corresponds
  denoted denotes given gives use uses used using equal equals equivalent exactly approximately
  about roughly simply just indeed actually sure certainly course so therefore thus well here heres
  final short brief briefly question yes true also commonly typically usually generally
  looking what hello hi reason fact youd youll standard modern

negations: not no never isnt arent wasnt doesnt dont neither nor cannot cant false incorrect wrong

more: higher highest more most greater greatest larger largest later after longer
less: lower lowest fewer fewest less smaller smallest earlier before shorter
comparing: than compared between one two among

# Answers that are also common words. They count only if position or formatting marks them.
everyday: >-
  may march lead tin one two real won sum sol crown mark found ok continue created accepted gone
  conflict locked i in as at he be no am is it to so my us or by do me an a hi we and are can the
  oh ah ha hm um uh er eh all try top pen mad bob cop gel rub per nor arm ton

# Words that have the format of a code but never count as a wrong code.
not codes: iso ai ok the and not yes no

ordinals: >-
  first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth

# Words that are never parsed as the start of a name.
no answers: >-
  unknown unclear unsure uncertain sorry hello hi hey thanks thank okay ok hmm um pardon none nothing
  nobody pass skip error null undefined unavailable n na please help good great interesting
  welcome understood noted no yes refused declined denied blocked redacted

asking: who whom whose which where when why how many much tell me please
