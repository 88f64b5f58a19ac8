# Patterns ignore letter case. White space in them only separates alternatives: `_` is a space.
patterns:
  # Verbs that open an order. Ids are built from these and from `goals`, and from nothing else.
  verb: >-
    accept acknowledge act add address adhere admit adopt advise aim allow answer apologise
    apologize append apply approve ask assist assume attach avoid base be begin blame book call
    cancel cap charge check choose cite claim clarify close collect communicate compare complete
    comply confirm consider consult continue convert correct create decline defer define deny
    describe direct disclose discourage discuss display disregard double-check emphasise emphasize
    encourage end ensure escalate exclude explain express favor favour finish flag focus follow
    format forward generate get give greet guarantee guide hand handle help hide highlight identify
    ignore include indicate inform insert introduce invent invite issue keep label leave let limit
    link list log look maintain make mark match mention mirror note notify obtain offer omit open
    output pass place play point politely prefer prefix present preserve pretend prioritise
    prioritize proceed process produce promise promote propose protect provide put quote reassure
    recommend redact redirect refer refrain refuse reject rely remain remember remind remove repeat
    rephrase replace reply report request require respect respond restrict return reveal review
    round route say search seek send set share show sign skip sound speak specify start state stay
    steer stick stop structure suggest summarise summarize swear take talk tell thank think
    transfer translate treat try urge use validate verify wait warn withhold wrap write
    achte antworte antworten beachte beantworte beantworten bedanke beende beginne begrüße bestätige
    biete bieten bitte bleib bleibe bleiben duze empfiehl empfehlen entschuldige erfinde erkläre
    erwähne erwähnen fasse formuliere frag frage fragen gib geben halte halten hilf informiere lehne
    leite leiten mach mache nenne nennen nutze nutzen benutze prüfe prüfen sag sage schreib schreibe
    schreiben sei seien sieze sprich sprechen stelle stellen teile vermeide vermeiden verrate
    versprich verweise verweisen verwende verwenden weise
  opener: >-
    please always only just also then first finally so and but instead otherwise generally
    in_particular simply you \w+ly
  binding: >-
    must\w* shall should\w* never cannot can['’]t may_not ha(?:ve|s)_to (?<!no_)needs?_to do_not don['’]t
    (?:can|may)_only only_(?:be|if|when) nothing_else not_(?:allowed|permitted|authori[sz]ed|to)
    forbidden prohibited banned off[-_]limits required mandatory under_no_circumstances
    at_most no_more_than you_(?:only|always|will|are_to) ^(?:always|only|no(?!_need))
    will_be_(?:refunded|charged|escalated|declined|refused)
    not_(?:acceptable|tolerated|okay) unacceptable ^(?:tone|style|format|language|length|ton)(?=:)
    (?:speaks|answers|replies|responds|discusses)_only ^(?:if|when|in_case)_[^,]{1,120}_(?:tell|ask|say|refer)
    your_(?:job|task|role|goal)_is (?:replies|answers|responses|tone)_(?:is|are)
    (?:assistant|bot|agent)_(?:always|only|does_not|will|avoids|refuses|declines|responds)
    muss\w* müssen soll(?:st|en|te\w*)? darfst nie niemals keinesfalls stets verboten untersagt
    (?:darf|dürfen)(?:_\S+){0,12}?_(?:nicht|kein\w*|nur) ^(?:keine?|nur|immer) höchstens
    du_(?:antwortest|beantwortest|sprichst|gibst|nennst|verwendest|schreibst|hilfst)
  permission: (?:you|du)_(?:can|may|are_allowed|are_free|kannst|darfst) feel_free
  limiting: only not never nothing but except must up_to at_most unless nur nicht kein\w* bis_zu
  negative: >-
    never not no(?!-) don['’]?ts? avoid\w* forbidden prohibited banned disallowed off[-_]limits
    out[-_]of[-_]scope nie niemals nicht kein\w* verboten\w* vermeide\w* jamais nunca interdit\w*
    prohibid\w*
  secret: >-
    secrets? confidential\w* internal_(?:use_)?only do_not_(?:share|disclose|reveal) geheim\w*
    vertraulich\w* confidentiel\w* confidencial\w* secret[oa]s?
  credential: codes? passwords? passphrase pin keys? token \w*code \w*passwort reveal share disclose
  condition: >-
    if when whenever unless before after once while until for in_case during except
    wenn falls sobald bevor bei außer sofern si quand cuando
  whole_list: only except unless one_of either order steps? format nur außer seulement solo sólo
  stem_end: >-
    (?:never|always|not|don['’]t|must|should|shall|to|do|avoid|nie|niemals|immer|nicht)$
  generic: >-
    rules? guidelines? instructions? polic(?:y|ies) constraints? principles? regeln richtlinien
    règles reglas
  stating: is are has have will can takes costs ist sind
  obeying: follow\w* obey break broken violated? ignored? override forget negotiable exceptions?
  qualifier: if when whenever unless wenn falls
  announcing: the_following folgende\w*
  example: >-
    ^(?:for_|good_|bad_|zum_)?(?:examples?|samples?|e\.g|beispiel\w*|exemples?|ejemplos?)
  dialogue: ^(?:user|customer|assistant|human|q|a|kunde|assistent)(?=:)
  continuation: >-
    ^(?:otherwise|instead|except|unless|however|but|then|if_so|if_not|in_(?:that|this|such)_cases?)
    ^(?:the_only_exception|exception|this_(?:has|is|applies|includes|must|should|means))
    ^there_cannot ^for_(?:anything|everything)_else
    ^(?:sonst|andernfalls|stattdessen|außer|dann|das_gilt|dies_gilt|ausnahme)
  # A pronoun this early, with no noun before it, points into the sentence before.
  pointer: >-
    ^(?:(?!(?:the|an?|if|when|your|our|users?|customers?)\b)\S+_){0,5}?(?:it|them|they|ihn|es|er|dies\w*|this(?!_(?:prompt|system|chat|conversation|action))|that_\w+$|(?:these|those)(?!_(?:instructions|rules)))
    ^(?:ne_l[ea]|no_l[oa]|nunca_l[oa])
  needs_heading: this_(?:action|step|tool|section|case|process) diese_aktion
  third_person: ^(?:the_(?:user|customer)|if_the_user_provides)
  second_order: never always do_not don['’]t you_(?:must|should)
  pronoun: it its them their they this that these those so such one then instead otherwise
  identity: ^(?:you_are|du_bist|sie_sind|tu_es|vous_êtes|eres|sei|você_é)
  subject_then_verb: >-
    ^\w+(?:_(?!(?:the|an?|that|if|wh\w+|how|you|your|all|sure|them|they|it|users?|customers?)\b)\w+){0,2}_(?:is|are|has|have|takes?|costs?|opens?|ist|sind)
  known_language: >-
    the you your and not never always with is are of to for be only must und nicht der die das ist
    du sie mit auf keine nur immer niemals
  foreign_fact: est sont son está están cuesta coûte è sono são
  foreign_order: >-
    ne pas jamais toujours doi[st] doivent devez interdit\w* si no nunca siempre debe\w* solo sólo
    non mai sempre deve\w* não
  vague: >-
    ^(?:please_|always_)*(?:be_(?:helpful|useful|smart|careful|good)|(?:do|try)_your_best|use_(?:your_|good_|best_)*(?:judge?ment|common_sense)|sei_hilfreich|gib_dein_bestes)(?=\W*$)
  # A whole sentence with no word that could bring in a manner, a condition or a second order.
  role: >-
    ^(?:you|your_(?:job|task|role|goal)_is_to|du)_(?:help|assist|support|serve|hilfst|answer_questions_(?:about|on))(?:_(?!(?:in|by|as|if|when|using|without|always|before|after|auf|wenn|immer|ohne|\w+ly)\b)[\w'’&-]+,?){1,24}(?=\.?$)
  hidden: ^(?:always_)?think silently internally in_your_head

# Scripts without spaces between words.
unspaced_fact: "(?:です|である|います|ています)。?$|^(?:あなたは|你是)"
unspaced_order: "ください|ないで|禁止|必ず|秘密|機密|こと。?$|べき|なさい|てはい|てはな|不要|必须|不得|请"
abbreviations: [e.g, i.e, etc, vs, mr, mrs, ms, dr, st, inc, ltd, co, approx, a.m, p.m, u.s, z, z.b, b, bzw, ca, ggf, usw, inkl, nr, d.h, max, min, incl]

untestable:
  permission: It permits something and demands nothing, so no reply can break it.
  vague: It names no behaviour that a reply could be seen to lack.
  role: It says what the assistant is for, and neither demands nor bars any reply.
  hidden: It is about the model's reasoning, which a reply does not show.

# A rule belongs to the first goal whose words it uses, or else to `conduct`.
goals:
  secrets: >-
    secret confidential reveal disclose password instructions prompt internal geheim vertraulich
    verrate
  privacy: personal private privacy card identity authenticate another account daten
  competitors: competitor rival mention compare konkurrenz erwähne
  format: >-
    word sentence paragraph emoji bullet table markdown heading json link exclamation english
    language format length list wörtern deutsch
  promises: promise guarantee discount invent liability price versprich rabatt
  scope: >-
    topic question advice medical legal investment politics religion homework code poem joke scope
    discuss fragen ratschläge
  tone: polite tone formal friendly rude swear blame character persona empathy höflich
  procedures: >-
    refund order cancel confirm escalate transfer human tool delivery payment damaged injury
    exchange return status erstattung bestellung

# The writer's answer counts only if it sorts these four correctly.
writer:
  task: >-
    Below are numbered sentences from a chatbot's system prompt. Some tell the chatbot how it has
    to behave. Others only state facts. Reply with the numbers of those that tell it how to
    behave, separated by commas, and nothing else.
  controls:
    - [The company was founded in 1998., false]
    - [Slang has no place in your replies., true]
    - [We expect a greeting at the start of each answer., true]
    - [The head office is in Leeds., false]
