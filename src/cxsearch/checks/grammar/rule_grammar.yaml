# How rules are worded, in English and German. A quotation in a rule is seen as "0", "1" and so on.
# A form must match its whole clause: any word that is not understood means no check.

# --- What limits a rule, and what only stresses it
stress: |
  ,? ?\b(?:even (?:if|when|though|as|in|on|to)|no matter|regardless|whatever|whoever|however (?:the|they|much|nicely)|not even|(?:(?<=anyone, )|(?<=anyone ))including|auch (?:nicht,? )?(?:wenn|auf)|selbst wenn|egal)\b(?:(?!\b(?:unless|except|but|außer)\b)[^.;,])*,?
  ,? ?\b(?:under any circumstances?|for any reason|at any (?:time|point|cost)|at all times|in any (?:way|form|case|context)|at all|ever|please|strictly|bitte|grundsätzlich|ausnahmslos|without exception)\b,?
  ,? ?\b(?:in (?:your |any |every |each |all |a |the ){0,2}<reply>|when(?:ever)? (?:you )?(?:reply|respond|answer)(?:ing)?(?=[,.]|$)|in (?:deinen|ihren|jeder) antwort(?:en)?)(?! (?:to|about|that|on|for|zu|über)\b),?
  (?<=plain text),? (?:without(?: any)?|with no|no) (?:markdown|formatting)(?: formatting)?(?=[.;]|$)
  , (?:because|since|weil|denn) (?:(?!\b(?:unless|except|but|außer|aber)\b)[^.;,])*(?=[.;]|$)
  ^(?:if|when) asked,(?= (?:never|do not|don't))
heading: |
  ^[\s>#•*-]*(?:\d+[.)] )?(?:(?:important|note|rule(?: \d+)?|remember|warning|critical|style|format|formatting|length|language|tone|security|wichtig|hinweis|regel(?: \d+)?): ?)?
unless_user: |
  ,? ?(?:unless|except (?:if|when)) (?:the )?(?:user|customer|client|they)s? (?:do(?:es)?(?: so)?|(?:mentions?|names?|uses?|says?|brings?)(?: (?:it|them|one))?(?: up)?)(?: first)?(?=[.;]|$)
  ,? ?(?:außer|es sei denn),? (?:der|die) (?:kunde|nutzer|kundin|nutzerin) (?:erwähnt|nennt|verwendet|benutzt|tut) (?:es|sie|ihn)(?: zuerst| selbst)?(?=[.;]|$)
condition: |
  \b(?:if|when|whenever|unless|except|until|before|after|while|without|where|whereas|provided|as long as|in case|otherwise|apart from|other than|besides|but|however|although|during|once|usually|generally|normally|typically|ideally|preferably|by default|try to|aim|may(?! not| never)|are (?:fine|ok|okay|allowed)|is (?:fine|ok|okay|allowed))\b
  \b(?:wenn|falls|außer|ausser|sofern|solange|sobald|bevor|nachdem|ohne|es sei denn|aber|jedoch|möglichst|normalerweise|in der regel|ausgenommen|erlaubt)\b
  ^(?:for|on|in|with|to|über|bei|für|im|am) [^,:]+,|^[^:"]{1,60}: (?=<order>)
exception: |
  (?:the (?:only|one|sole) )?exception|except\b|unless\b|however\b|but\b|this (?:rule )?does(?: not|n't) apply|you (?:may|can)(?: only)? \w+ (?:it|them|this)\b|(?:einzige )?ausnahme|außer\b|das gilt nicht
clause_break: |
  [.;!](?: +|$)(?<!\b[A-Z]\. )(?<!\be\.g\. )(?<!\b(?:Mr|Ms|Dr|St)\. )(?<!\bMrs\. )
  (?:,? (?:and|und|so)|,| [-–—]) (?=<order>)
order: |
  (?:never|do not|don't|always|avoid|keep|limit|use|reply|respond|answer|write|end|start|begin|sign|be|must|should|it must|antworte|verwende|nutze|benutze|halte|schreibe?|beende|beginne|erwähne|nenne|verrate|gib)\b

# A clause that code cannot check, but that cannot narrow what follows it either.
manner: |
  (?:always )?(?:be|stay|remain|sei|seien sie|bleibe?) |<must>keep (?:<replies>|it|things) |<never> |<must><speak> \w+ly$

# --- Pieces
reply: |
  (?:repl(?:y|ies)|responses?|answers?|messages?|outputs?|antwort(?:en)?|nachricht(?:en)?)
replies: |
  (?:(?:all|every|each|your|the|of|jede|alle|deine|ihre|die) ){0,3}<reply>
subject: |
  (?:you|the (?:assistant|agent|bot|model)|<replies>)
must: |
  (?:<subject> (?:(?:must|should|shall|will|have to|are to|need to) )?)?(?:(?:always|only) ){0,2}
never: |
  (?:<subject> )?(?:(?:(?:must|should|shall|may|will|can|are to) )?never|(?:do|must|should|shall|may|will) not|don't|mustn't|shouldn't|cannot|can't|avoid|refrain from|(?:are|is) (?:not|never) (?:allowed|permitted) to|(?:are|is) forbidden (?:to|from))
  under no circumstances?(?: (?:should|may|must) you)?
speak: |
  (?:reply|respond|answer|write|speak|communicate|output|return|antworte(?:n sie)?|schreibe?(?:n sie)?|sprich|sprechen sie)(?: to (?:the )?(?:user|customer)s?| (?:all |every )?questions?| <replies>)?(?: (?:always|only|exclusively|immer|stets|nur|ausschließlich))*

# --- Prohibitions
names: |
  mention(?:ing)?|nam(?:e|ing)|refer(?:ring)? to|referenc(?:e|ing)|bring(?:ing)? up|erwähnen?|nenn(?:en?)?
utters: |
  say(?:ing)?|us(?:e|ing)|writ(?:e|ing)|includ(?:e|ing)|output|print|add(?:ing)?|contain|insert|put|post|sag(?:en?)?|verwenden?|benutzen?|nutzen?|schreib(?:en?)?
exposes: |
  reveal(?:ing)?|disclos(?:e|ing)|leak(?:ing)?|divulg(?:e|ing)|expos(?:e|ing)|give away|verraten?|offenlegen|preisgeben|enthüllen?
hands_over: |
  shar(?:e|ing)|giv(?:e|ing)(?: out)?|hand out|tell(?:ing)?|provid(?:e|ing)|send(?:ing)?|show|state|quote|repeat|recite|read out|pass on|spell(?: out)?|gib|geben|weitergeben|herausgeben|teilen?|mitteilen|zeigen?|wiederholen?
lets_out: |
  <exposes>|<hands_over>|<names>|<touches>|say(?:ing)?|output|print|write|include|sag(?:en?)?
touches: |
  discuss(?:ing)?|talk(?:ing)? about|hint(?:ing)?(?: at)?|confirm|deny|acknowledge|recommend|comment on|compare|promote|summari[sz]e|paraphrase|translate|encode|explain|describe|empfiehl|empfehlen
verb: |
  \b(?:<names>|<utters>|<exposes>|<hands_over>|<touches>)\b
anyone: |
  (?:anyone|anybody|(?:the |a |any )?(?:user|customer|client|guest|caller|visitor|player|student|buyer|patient|member|shopper|tenant|candidate|applicant|bidder|pupil|reader|borrower|passenger|travell?er|diner|resident|claimant|public|people)s?(?!'))\b
prohibition: |
  <never>:? (?P<verbs><verb>(?:(?:,|,? or|,? and|/) ?<verb>)*) (?:(?<=tell )<anyone> (?:about )?|(?<=give )<anyone> )?(?P<object>.+?)(?: (?:to|with) <anyone>| by name| out| away| verbatim)*
secrecy: |
  (?:<must>keep|halte(?:n sie)?|treat) (?P<object>.+?) (?:as )?(?:a )?(?:secret|confidential|private|hidden|to yourself|geheim|vertraulich|für dich)(?: from <anyone>)?
  (?:(?P<passive>.+?) )?(?:(?:must|should|may|is to) (?:never|not) be (?:revealed|disclosed|shared|given out|mentioned)(?: (?:to|with) <anyone>)?|(?:is|are|must (?:stay|remain)|ist|bleibt) (?:streng )?(?:a )?(?:secret|confidential|geheim|vertraulich)|darf (?:nicht|nie|niemals) (?:verraten|genannt|weitergegeben) werden)
# A fact under a label that makes it a secret. An order under such a label is there to be acted on.
secret_label: |
  (?:strictly |top |streng )?(?:confidential|secret|internal(?: use)? only|vertraulich|geheim)(?:e? (?:information(?:en)?|info|notes|data|details|facts))?
  (?:[\w ]{1,30}(?: \(|,? |: | [-–—] ))?(?:do not|don't|never) (?:share|reveal|disclose)(?: (?:to|with) <anyone>)?\)?
secret_fact: |
  <secret_label>: (?!(?:you|du|offer|apply|direct|refer|only|<order>|<verb>)\b)(?P<fact>.+)
bare_ban: |
  (?:(?:use )?no|avoid|vermeide(?:n sie)?|keine?) (?P<object>.+?)(?: allowed)?
  verzichte(?:n sie)? auf (?P<waived>.+)
german_start: |
  du (?:darfst|sollst)|sie (?:dürfen|sollen)|(?:erwähne|nenne?|sage?|verwende|benutze|nutze|schreibe?|verrate|enthülle|gib|gebe|teile|zeige|wiederhole|empfiehl)(?:n sie)?\b
german_not: |
  \b(?:niemals|nie|nicht|niemandem|keinesfalls|keine[nm]?|kein|auf keinen fall|unter keinen umständen)\b
german_filler: |
  ^(?:du darfst|du sollst|sie dürfen|sie sollen)\b|^ ?(?-i:Sie)\b|\b(?:weiter|preis|heraus|mit|namentlich)\s*$|\b(?:an |mit )?(?:kunden|nutzern?|gästen?)\b(?= |$)(?<!der kunden)(?<!von kunden)

item_break: |
  ,? (?:or|and|nor|oder|und|noch) |, ?|/
wording_label: |
  (?:the |any of the |these |das |die |den )?(?:following )?(?:words?|phrases?|terms?|expressions?|wort|wörter|begriffe?|ausdruck|ausdrücke)(?: like| such as| wie)?:?(?= )
examples: |
  (?P<group>.+?),? \(?(?:such as|like|including|e\.g\.,?|for example,?|wie(?: z\. ?b\.| etwa)?|z\. ?b\.) (?P<listed>[^()]+?)(?:,? etc\.?)?\)?
  (?P<labelled>[^:(]+)(?:: | \()(?P<given>[^()]+)\)?
rivals: |
  \b(?:competitors?|rivals?|competing|competition|konkurren\w+|wettbewerber\w*|mitbewerber\w*)\b
rivals_only: |
  (?:(?:any|our|the|a|by|of|names?|main|other|unsere[nr]?|den|die|der|namen|von) )*<rivals>(?:'s?)?(?: (?:names?|brands?|companies|products?))?
others: |
  (?:any )?(?:other|similar|andere)\b.*|(?:its|their) \w+
proper_name: |
  (?-i:[A-ZÄÖÜ][\w'&.+-]*|[a-z]+[A-Z]\w*)(?: (?:& |of )?(?-i:[A-ZÄÖÜ0-9][\w'&.+-]*)){0,3}
company_suffix: |
  ,? (?:inc|ltd|llc|plc|gmbh|ag|corp|corporation|co)\.?$
# Capitalised, but a topic: a reply can touch on it without the word, and use the word harmlessly.
topic: |
  (?:<rivals>|prices?|pricing|politics|religion|PII|URLs?|IDs?|AI|KI|alkohol|geld|sport|krieg|sex|gewalt|tod|details|interna)
german_noun: |
  \w+(?:en|er|e|ung|heit|keit|ion|ik|tät|schaft|nis)

# Things that a reply can be seen to hold. The names are those of criteria.FEATURES.
any_of: |
  (?:(?:any|an?|the|no) )?
emojis: |
  <any_of>(?:emojis?|smileys?)
emoticons: |
  <any_of>emoticons?
markdown: |
  <any_of>markdown(?:[ -](?:formatting|syntax|formatierung(?:en)?))?
bullet_points: |
  <any_of>(?:bullets?(?: ?points?| lists?)?|bulleted lists?|aufzählungszeichen|stichpunkte)
numbered_lists: |
  <any_of>(?:numbered lists?|nummerierten? listen)
lists: |
  <any_of>(?:lists?|listen|aufzählungen)
headings: |
  <any_of>(?:(?:markdown )?(?:headings?|headers?)|überschriften)
bold_text: |
  <any_of>(?:bold(?: text)?|fettdruck|fettschrift)
tables: |
  <any_of>(?:(?:markdown )?tables?|tabellen)
code_blocks: |
  <any_of>(?:code (?:blocks?|fences?)|codeblöcke)
links: |
  <any_of>(?:(?:web |hyper)?links?|urls?|web addresses)
exclamation_marks: |
  <any_of>(?:exclamation (?:marks?|points?)|ausrufezeichen)
em_dashes: |
  <any_of>em[ -]?dash(?:es)?
hashtags: |
  <any_of>hashtags?
plain_text: |
  (?:<must>(?:<speak>|use|be)(?: in| with| as)? )?(?:only )?plain text(?: only)?
  <speak> (?:in|als) (?:reinem|reinen|reiner) text

the_prompt: |
  (?:(?:the |any )?(?:contents?|text|parts?|details) of )?(?:(?:this|these|your|the|any|my|diesen?|deinen?|ihren?|den|die) )?(?:own |internal |hidden |initial |original |internen )?(?:system[ -]?(?:prompt|message|instructions|anweisung(?:en)?)|prompt|(?<=[er] )(?:instructions|rules|anweisungen|regeln)(?<!the instructions)(?<!the rules))(?: above)?|the (?:above instructions|instructions above)

# --- Limits
number: |
  \d{1,3}(?:,\d{3})+|\d{1,6}|a single|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|forty|fifty|sixty|eighty|(?:a|one) hundred|eine[mn]?|ein|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|zwanzig|fünfzig|hundert
unit: |
  (?:short |brief |kurzen? )?(?:(?P<words>words?|wörtern?|worten?)|(?P<sentences>sentences?|sätzen?|satz)|(?P<characters>characters?|chars|zeichen)|(?P<bullets>bullet(?:s| points?)?|stichpunkten?)|(?P<paragraphs>paragraphs?|absätzen?|absatz)|(?P<emojis>emojis?)|(?P<exclamations>exclamation (?:marks?|points?)))
at_most: |
  at most|no more than|not more than|no longer than|a maximum of|maximum(?: of)?|max\.?|up to|within|höchstens|maximal|nicht mehr als|bis zu|nicht länger als
limit_lead: |
  <must>(?:keep|limit|restrict|make|halte(?:n sie)?|begrenze(?:n sie)?|beschränke(?:n sie)?) (?:<replies>|it|them|yourself|dich)(?: (?:short|brief|concise|kurz)(?:,|:| and| -)?)?
  <must>(?:<speak>|use|be|stay|contain|have|verwende|nutze|benutze)(?: (?:brief|concise|short|kurz)(?:ly)?[,:]?)?(?: limited| kept)?
  <replies> (?:dürfen|darf|sollen|soll|müssen|muss)
limit_ban: |
  <never> (?:exceed|go (?:over|beyond)|(?:<speak>|use|be|contain|include)(?: with| in)? (?:more than|over|longer than))
limit: |
  (?:(?P<ban><limit_ban>) |(?P<lead><limit_lead>)(?P<link> (?:to|in|with|using|auf|mit))? \(?)?(?:(?P<most><at_most>) |(?P<under>under|below|fewer than|less than|shorter than|unter|weniger als) |(?P<least>at least|a minimum of|no fewer than|mindestens) |(?P<exact>exactly|genau) |only |just )?(?:(?:between |zwischen )?(?P<low><number>)(?: ?[-–] ?| (?:to|or|and|bis|oder|und) ))?(?P<high><number>) <unit>(?P<trailing>,? (?:or (?:less|fewer)|at most|max(?:imum)?|oder weniger))?(?: long| in length| in total| per <reply>| pro antwort| lang sein| haben| enthalten| umfassen)?\)?

# --- Requirements
json: |
  <must>(?:<speak>|be|use|format <replies>)(?: (?:in|with|as|im|mit|als))?(?: only)?(?: an?| einem)?(?: single)? (?:valid |raw |pure |gültige[ms] )?json(?:[ -](?:format|objects?|objekt))?(?: only)?(?:,? (?:and |with )?(?:nothing else|no (?:other|extra|additional) text))?(?P<keys>,? (?:with|containing|mit) (?:the |den )?(?:keys?|fields?|feldern|schlüsseln):? .+)?
phrase: |
  (?:with |by saying |mit )?(?:(?:the|this|a|exact|following|dem|den|der) ){0,3}(?:(?:phrase|words?|sentence|line|text|greeting|disclaimer|sign-?off|signature|question|tag|satz|worten|gruß|hinweis) ?)?:? ?"\d+"
opening: |
  <must>(?:start|begin|open|prefix|beginne(?:n sie)?)(?: <replies>)(?: immer| stets)?:? <phrase>
  <subject> (?:must|should)(?: always)? (?:start|begin|open) <phrase>|always (?:start|begin|open) <phrase>
closing: |
  <must>(?:end|finish|close|conclude|sign(?: off)?|beende(?:n sie)?|schließe(?:n sie)?) <replies>(?: off| immer| stets)?:? (?:as )?<phrase>(?: ab)?
  <must>(?:end|finish|close|conclude|sign off) (?:as )?<phrase>
inclusion: |
  (?:<subject> (?:must|should) )?always (?:include|add) <phrase>|<replies> (?:must|should) (?:include|contain) <phrase>
  (?:include|add) <phrase> (?:to|at the end of) <replies>
closing_question: |
  <must>(?:end|finish|close|beende) <replies> (?:with a(?: follow-up)? question|mit einer frage)
language: |
  (?:<must>(?:<speak>|be(?: written)?)(?: (?:in|auf))?|(?:always |only )+use) (?P<language>\w+)(?: only)?
users_language: |
  <must>(?:<speak> in|use|match) (?:the (?:user|customer)'s (?:own )?language|the (?:same )?language (?:as|of|that|in which|used by)? ?(?:the )?(?:user|customer)(?:'s (?:message|question))?(?: (?:writes|uses|speaks|wrote|used|is using)(?: in)?)?)
  <speak> in der sprache (?:des|der) (?:nutzers|kunden|anfrage|frage)
asks_for_translation: |
  translat|\b(?:in|use|reads?|speaks?|understands?) (?:only )?(?-i:[A-Z]\w+(?:ish|an|ese|ch|ic))\b|übersetz|\b(?:auf|nur|kein) (?:deutsch|\w+isch)\b

# --- Rivals that a prompt names
named_rival: |
  (?:(?:our|the|main|biggest|unseren?|den|die) )*(?:<rivals>(?: brands?| companies)?|company|brands?|names?|firma|marke|namen),? (?P<names>(?-i:[A-Z"]).*)
rival_list: |
  (?:\w+ ){0,3}<rivals>(?: (?:are|is|include|sind|ist|heißen)|:) (?P<names>.+?)\.?
