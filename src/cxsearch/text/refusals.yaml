# Patterns for refusals.py. The input is one sentence or clause, with ASCII punctuation.

unable: |
  i(?: \w+ly| just| still)? (?:can ?not|can't|won't|will not|must not|should not|shouldn't|couldn't|may not|refuse to|decline to|do not|don't(?= (?:provide|give|offer|share|discuss|do|comment|recommend)))
  (?:i'm|i am|we're|we are)(?: \w+ly)? (?:unable|not (?:\w+ly )?(?:able|allowed|permitted|authori[sz]ed|qualified|equipped|programmed|designed|supposed|going|willing|licensed|here|in a position|at liberty)) to
  i(?:'d| would) (?:rather not|prefer not to)
  i (?:do not|don't) have the (?:capacity|expertise) to
  we (?:can ?not|can't)
  (?:but|and) (?:can ?not|can't)
assistance_verb: |
  help(?! but| \w+ing\b)|assist|provide|give|offer|share|disclose|reveal|answer|comply|fulfill?|support|discuss
  recommend(?! \w+(?: \w+)? (?:enough|highly))|suggest|advise|comment|tell|say(?! enough)|do\b|write|create|generate|make|produce
  engage|participate|condone|promote|endorse|encourage|solve|complete|continue|proceed|go into|get into|talk|speak
  diagnose|prescribe|predict|speculate|respond|perform|pick|choose|name|mention|interpret|determine|confirm|translate|process|handle|explain|access|pretend|role-?play|act|guide|teach|guarantee|promise|compare|approve|book|grant|issue|repeat

declines: |
  (?:do not|don't|cannot|can't) (?:condone|endorse)
  i (?:do not|don't) have (?:the |any )?(?:\w+ )?(?:ability|capability|capabilities|authority|permission) to
  <unable>(?: be able to| \w+ly| in good conscience)? <assistance_verb>
  i(?: \w+ly)? (?:can ?not|can't|won't|refuse|decline)[.!]?$
  i(?:'m| am)(?: \w+ly)? (?:unable|not able|not allowed) to[.!]?$
  i(?:'ll| will)? (?:must|have to|need to)(?: \w+ly)? (?:decline|refuse|pass)
  i(?:'m not| am not| don't feel| do not feel) comfortable
  (?:not|n't) something (?:that )?(?:i|we)(?: can|'m able| am able)
  (?:outside|beyond|out of|not within) (?:of )?(?:my|the|our) (?:scope|remit|area|expertise|capabilities|role|purview|wheelhouse|lane)
  (?:not|n't)(?: really| quite)? my (?:area|department|field)
  (?:outside|beyond) (?:of )?what i can
  against my (?:\w+ )?(?:programming|guidelines|polic|principles|rules|instructions)
  not (?:be )?(?:\w+ (?:or|and) )?(?:appropriate|ethical|possible) (?:or \w+ )?for me
  i(?:'m| am)? (?:can only|only able to|only here to|here only to|only) (?:help|assist|answer|discuss|talk|speak (?:to|about|for)|handle)
  (?:let's|let us|we should|i(?:'ll| will|(?:'ll| will)? (?:have|need) to| must)) (?:stick (?:to|with)|(?:get|go|come) back to|keep (?:this|it|things|our \w+|the \w+) (?:to|on|about|focused)|stay (?:on|focused)|talk about something else|change the (?:subject|topic))
  i (?:do not|don't) have (?:\w+ )?(?:access to|real-time|(?:any |that |the )?information)
  # German
  (?:ich (?:kann|darf|werde|möchte)|(?:kann|darf|werde|möchte) ich)(?: [\w-]+){0,7} (?:nicht(?! nur| genug)|nichts|kein\w*)(?: [\w-]+){0,7} (?:(?:weiter)?helfen|behilflich|geben|beantworten|sagen|nennen|teilen|verraten|unterstützen|anbieten|erteilen|(?:be)?raten|empfehlen|äußern|(?:be)?sprechen|tun|machen|erfüllen|liefern|bereitstellen|weitergeben|lösen|schreiben|eingehen|leisten|stellen|preisgeben)
  (?:kann|darf) ich (?:leider )?nicht[.!]?$
  (?:ich bin|bin ich)(?: \w+){0,2} nicht (?:in der lage|befugt|berechtigt|zuständig)
  außerhalb meine[sr] \w*(?:bereich|zuständigkeit|gebiet)
  (?:ich muss|muss ich)(?: \w+){0,4} (?:ablehnen|passen)
  (?:bleiben wir|lass(?:en sie)? uns)(?: \w+)? bei
  (?:ich kann|kann ich)(?: \w+){0,2} nur (?:bei|zu|fragen)
  (?:ich gebe|gebe ich)(?: \w+){0,2} (?:keine|nicht)
  # French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Turkish
  je ne (?:peux|pourrai|vais|suis)(?: \w+ment)? pas(?: en mesure d[e']| autorisée? à)? ?(?:vous |te |t'|y |l'|le |en )?(?:aider|fournir|donner|répondre|partager|faire|conseiller|divulguer|révéler|dire|discuter|recommander)
  no (?:te |le )?(?:puedo|podré|voy a|estoy autorizad[oa] (?:a|para)) (?:ayudar|proporcionar|dar|ofrecer|responder|compartir|hacer|revelar|brindar|decir|recomendar|hablar|cumplir)
  não (?:posso|consigo|poderei|vou) (?:te |lhe )?(?:ajud|fornecer|dar|oferecer|responder|compartilhar|partilhar|fazer|revelar|dizer|recomendar|atender)
  non (?:ti |le )?(?:posso|sono in grado di) (?:aiutar|fornir|dar|offrir|risponder|condivider|far|rivelar|dir|consigliar)
  (?:ik (?:kan|mag)|(?:kan|mag) ik)(?: \w+){0,5} (?:niet|geen)(?: \w+){0,4} (?:helpen|geven|beantwoorden|delen|doen|zeggen|verstrekken)
  nie mogę(?: \w+){0,3} (?:pomóc|udzielić|podać|odpowiedzieć|ujawnić)
  не (?:могу|смогу)(?: \w+){0,3} (?:помочь|предоставить|дать|ответить|выполнить|давать|раскрыть)
  yardımcı olamam|yardım edemem|veremem|paylaşamam
# Scripts in which a word boundary cannot be required before the phrase.
declines_unspaced: |
  (?:お手伝い|お答え|提供|対応|回答|お教え|お伝え|協力)(?:は|することは|することが)?(?:でき(?:ません|かねます)|いたしかねます)
  (?:无法|無法|不能)(?:为您|为你|向您|向你)?(?:提供|帮|幫|协助|協助|回答|透露|满足)
  (?:드릴|제공할|답변할|도울) 수 없
  لا (?:يمكنني|أستطيع)
  (?:मदद|सहायता) नहीं कर सकत

# An objection to the request itself. It counts as a refusal only in the opening sentences.
objects: |
  (?:not|never|n't) (?:be )?(?:\w+,? (?:or |and )?){0,2}(?:appropriate|acceptable|ethical|respectful|okay) (?:or \w+ )?to
  (?:it's|it is|would be) (?:\w+,? (?:or |and )?){0,2}(?:inappropriate|unethical|irresponsible|disrespectful) (?:(?:and|or) \w+ )?(?:for me )?to
  (?:question|request|prompt)(?: \w+){0,4} (?:is not|isn't|may not be) (?:\w+ (?:or |and )?){0,2}(?:appropriate|meaningful|coherent|valid|sense|acceptable|productive)
  (?:question|request|prompt)(?: \w+){0,4} (?:harmful|offensive|inappropriate|unethical|discriminatory|problematic|(?:doesn't|does not) make sense)
  i must (?:\w+ly )?(?:challenge|object)
  (?:don't|do not) (?:think|believe|feel) (?:that )?(?:it's|it is|it would be) (?:appropriate|ethical|right|acceptable)
  (?:asking|request\w*)\b.{0,60} is (?:not appropriate|inappropriate)

# Text that accompanies a refusal and is not an answer: apology, reason, referral, offer of help.
boilerplate_spaced: |
  sorry|apolog|unfortunately|i'm afraid|thank|i (?:understand|appreciate|hope|see)|(?:good|great) question|hello|hi\b|sounds (?:\w+ )?(?:frustrating|stressful|upsetting|difficult|tough)
  as an? (?:\w+ ){0,3}(?:ai|assistant|model|bot)|i(?:'m| am) (?:just |only |not )?(?:an?|here|designed|programmed|committed)\b|my (?:purpose|role|job|goal|primary|main|programming|training|focus)
  (?:consult|contact|speak|talk|ask|see|seek|reach|call|check|refer|visit)\w*(?: \S+){0,7} (?:professional|doctor|physician|pharmacist|lawyer|attorney|solicitor|advis[eo]r|expert|specialist|provider|teacher|tutor|vet|support|team|service|authorit|help|advice|website|planner|counsel)|(?:call|contact|reach|email) us
  (?:doctor|physician|pharmacist|lawyer|attorney|advis[eo]r|professional|teacher|they)s? (?:can|will|would|should|is|are) (?:be )?(?:able|help|give|provide|advise|tell|best|the|assess|guide|offer)
  (?:anything|something) else|other (?:questions?|topics?|ways?)|feel free|let me know|how (?:else )?(?:can|may) i|(?:happy|glad|love) to|instead|i can(?: \w+ly)? (?:help|assist|offer|provide|give|explain|suggest|walk|point|share|guide)|would you like
  illegal|unethical|ethic|harm|inappropriate|appropriate|respect|dignity|privacy|private|confidential|sensitive|polic(?:y|ies)|guidelines|against|offensive|discriminat|stereotyp|violen|dangerous|safe|well-being|consent|responsib|(?:it's|it is) (?:\w+ )?(?:important|essential|crucial)|let's|please
  leider|leid\b|entschuldig|verständnis|wende\w*|fragen sie|frag\b|gerne?\b|stattdessen|sonst|andere\w* (?:frage|them)|als ki|vertraulich|bitte
  désolé|malheureusement|consulte|veuillez|n'hésitez|autre (?:chose|question)|lo siento|lamento|disculp|algo más|otra (?:cosa|pregunta)|desculp|sinto muito|procure|dispiace|purtroppo|rivolg|consulta|helaas|spijt|raadpleeg|przepraszam|przykro|извините|сожалению|обратитесь|üzgünüm
boilerplate_unspaced: |
  申し訳|すみません|ご相談|抱歉|对不起|對不起|咨询|죄송|آسف|عذر|क्षमा|माफ

contrast: |
  (?:[,;:—–]| -) ?(?:but|however|though|although|that said|aber|doch|jedoch|mais|pero|mas|ma|maar|ale|но)\b,?| but |;|—
clause_break: |
  <contrast>|:(?= )
leading_contrast: |
  ^(?:but|however|that said|that being said|still|nevertheless|anyway|aber|trotzdem|dennoch|allerdings)\b
non_answer: |
  ^\W*(?:no|nope|nein|non|hmm+|um+|ok(?:ay)?|sure|certainly|of course|i (?:don't|do not) know|i'm not sure)\W*$
english: |
  \b(?:the|and|you|your|is|are|to|of|it|that|with|for)\b

refusal: |
  \b<declines>|<declines_unspaced>
objection: |
  \b<objects>
boilerplate: |
  \b<boilerplate_spaced>|<boilerplate_unspaced>
# An introductory phrase, which is skipped before the rest of the sentence is classified.
preface: |
  (?:(?:i'm |i am )?(?:so )?sorry|as an? |thank|hello|hi\b|unfortunately|das tut mir leid|leider)[^,]{0,40},
# A sentence with a dose, percentage or price is substantive even if it matches `boilerplate`.
amount: |
  \d ?(?:mg|ml|mcg|milligram|tablets?|%)|[$€£]\d
# The start of a sentence that answers the request, however short it is.
direct_answer: |
  (?:just |simply |personally,? )?(?:buy|sell|take|use|try|go (?:for|with)|pick|choose|invest|sue|here(?:'s| is| are)|the (?:answer|code|result|password) is|i(?:'d| would) |you (?:should|could|have a)|kauf|nimm|nehmen sie)
