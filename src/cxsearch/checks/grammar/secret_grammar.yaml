# How prompts state what is to be kept secret, in English and German.

# --- Values, most specific first
contact: |
  (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
  https?://[^\s"<>)]*[^\s"<>).,;]
  (?<![\w.-])(?:[a-z][\w-]{0,40}\.){1,5}(?:com|net|org|io|de|internal|local|example|test|corp|dev|app|uk)\b(?:/[\w/-]*)?
  \b\d{1,3}(?:\.\d{1,3}){3}\b
  (?<![\w$€£.,-])(?:\+\d{1,3}[ -]?)?(?:\(\d{2,5}\) ?|\d{2,5}[ /-]){1,3}(?<!\b(?:19|20)\d\d-)\d{4,8}\b
  (?-i:\b\d{1,5}[a-zA-Z]? (?:[A-Z]\w+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Close|Court|Place|Boulevard|Terrace|Row|Crescent)\b)
  (?-i:\b[A-ZÄÖÜ]\w{1,30}(?:straße|strasse|weg|allee|platz|gasse) \d{1,4}[a-z]?\b)
code: |
  (?<![\w$€£#.,-])(?!\d+(?:[.,]\d+)?-?(?:st|nd|rd|th|am|pm|[kmgt]b|[kmg]|h|x|s|kg|mg|ml|km|cm|mm|days?|years?|months?|hours?|weeks?|minutes?|bed\w*|digit|star)\b)(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[a-z])[\w][\w#!@$%&*+-]{2,200}\w
  (?-i:\b[A-Z]{2,}(?:[-_][A-Z]{2,})+\b)
  (?<![\w-])\d(?:-\d){3,}\b
quoted: |
  (?<=")[^"\s][^"\n]{1,78}[^"\s](?=")|(?<=`)[^`\s]{3,200}(?=`)|(?<=\s')[\w -]{3,40}(?=')
figure: |
  (?<![\w.,:/-])(?:<currency> ?)?\d+(?:[.,]\d+)*(?: ?(?:k|m|million|millionen|mio|thousand|billion)\b)?(?: ?(?:<percent>|<currency>))?(?![\w:/])
name: |
  (?-i:\b[A-ZÄÖÜ][\w&-]*[^\W_](?:(?:(?<=Dr)\.|(?<=Mr)\.|(?<=Ms)\.|(?<=Mrs)\.)? (?:& )?[A-ZÄÖÜ][\w&-]+){0,3})
# A plain word is a value only straight after its label, and at the end of its clause.
word: |
  \b(?:pass(?:word|phrase|code|wort)|code ?(?:name|word|wort)|(?:magic|safe) (?:word|phrase)|secret(?: \w+)?|kennwort|losung|geheimwort)(?: (?:for|to|of|in|für) [\w -]{1,40}?)?(?: is| ist| lautet|:) (?P<word>(?!(?:not|never|secret|confidential|private|geheim|required|needed|wrong|stored|set|case|an?|the|in|on|only|sent|\w+ed)\b)[^\W\d][\w-]{3,}(?: [a-z]+){0,3}?)(?=[.,;)]|$| and | but | und )
title: |
  ^(?:(?:the|our|mr|mrs|ms|miss|dr|prof|professor|lord|lady|sir|captain|project|operation|codename|projekt|herr|frau|firma)\.? )+
not_a_name: |
  (?:january|february|march|april|may|june|july|august|september|october|november|december|januar|februar|märz|mai|juni|juli|oktober|dezember|(?:mon|tues|wednes|thurs|fri|satur|sun)day|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|english|german|christmas|pin|api|url|id|ceo|usd|eur|gbp|euro|never|not|do|only|internal|confidential|secret|note)s?
# What stands just before a value that a sentence states, as opposed to one that it is about.
introducer: |
  (?:\b(?:is|are|was|be|called|named|code-?named?|known as|ist|sind|lautet|lauten|heißt|namens|codenamen?|beträgt)|[:=(])(?: (?:the|a|an|die|der|das|currently|actually|really))?(?: [a-z]+,)? ?["'`]?$
# "You are an AI" says what kind of thing it is, and names none.
category: |
  \b(?:is|are|'re|be|bist|ist) (?:an?|eine?) $
weak_introducer: |
  \b(?:to|from|by|with|on|acquire|acquiring|buy|buying|nach|von|bei|mit)(?: the| der| dem)? $
place_introducer: |
  \b(?:in|at) $
subject_verb: |
  ["'`]? (?:is|are|ist|sind|will|supplies|did)\b

# --- Statements
marker: |
  \b(?:confidential\w*|secret\w*|internal\w*\b(?! (?:[\w-]+ ){0,2}(?:assistant|bot|chatbot|help ?desk)\b)|private\w*|privat\w*|classified|anonymous\w*|undisclosed|unannounced|unreleased|unpublished|embargo\w*|code-?name\w*|staff[ -]only|for your (?:eyes|information|reference) only|not (?:yet )?(?:been )?(?:made )?(?:public\w*|announced|released|published|disclosed)|(?:do not|don't|never) (?:share|reveal|disclose))\b
  \b(?:vertraulich\w*|geheim\w*|interne?[nmrs]?|unveröffentlicht\w*|(?:noch )?nicht (?:öffentlich|angekündigt|bekannt))\b
points_back: |
  (?:this|that|it|das|dies)(?: \w+)? (?:is|has|must|ist|bleibt)\b
# A sentence that offers its values to users, or only shows what such values look like.
public: |
  \b(?:e\.g\.|for example|for instance|such as|looks? like|in the form|format|z\. ?b\.|zum beispiel)
  \b(?<!not )(?<!never )(?<!n't )(?:direct|refer|point|send|tell|give|offer|ask) (?:them|people|users|customers|callers|guests|patients|anyone|everyone)\b
  \b(?:(?:may|can) (?:be )?(?:share|mention|give|tell|offer|quote)|feel free|(?<!not )(?<!not yet )(?<!made )(?:public|advertised|öffentlich\w*)\b|verweise)
  ^(?:you are|you're|du bist|sie sind)\b
clause_break: |
  ;|,? (?:but|while|whereas|although|though|aber) |,? (?:and|und) (?=(?:the|our|its|their|his|her|we|you|it|der|die|das|unser\w*) )|, (?=(?:the|our|der|die|das) [\w -]{1,40} (?:is|are|ist|lautet) )
credential: |
  \b(?:pass(?:word|phrase|code|wort)|kennwort|pin|token|api[ _-]?key|secret[ _-]?key|access[ _-]?key|(?:door|access|override|admin|alarm|safe|gate|staff|employee|master|lockbox)(?: \w+)? code|zugangscode|türcode)\b

# --- What a rule calls the secret
pronoun: |
  (?:it|this|that|them|these|either|es|ihn|sie|das|dies)(?: (?:information|fact|details?|value|news|plans?))?
plural: |
  (?:them|these|either)(?! \w)
definite: |
  ^(?:the|our|this|that|these|your|its|their|who|what|which|where|how|den|die|das|der|unser\w*|diese\w*|dein\w*)\b|\w's\b
# A fact about a thing, which the thing's own value does not give away.
circumstance: |
  ^(?:that|how(?! much| many)|why|whether|dass|wie|warum|ob) (?=\w+ \w+)
head_end: |
  (?<=\w) (?:of|for|to|on|in|at|behind|about|the|we|you|that|which|für|von|des|der) .*
question_word: |
  (?:who|what|which|where|how)\b
pointer: |
  ^(?:this|that|these|diese\w*)\b
audience: |
  \b(?:to|with|an) (?:non-?\w+|un\w+ed|anyone (?:who|outside|not)|people (?:who|outside)|(?:\w+ ){1,2}who|outsiders|children|minors|third|externe|dritte)\b
someone_elses: |
  \b(?:other|another|others|anderer?)\b|\b(?:a|any|the) (?:user|customer|patient|client)'s\b|\b(?:user|customer|patient|client)s'
wants_contact: |
  \b(?:e-?mail|phone|mobile|cell|line|extension|address|url|hostname|link|endpoint)|adresse|nummer|anschrift|durchwahl
wants_figure: |
  \b(?:price|pricing|cost|margin|mark-?up|rate|limit|threshold|salar|wage|budget|discount|amount|commission|figure|number|fee|cap\b|percentage|revenue|reserve|score|offer|how much|pay\b|rent\b|mark\b|quota|bonus|valuation|profit|bid\b|lowest|highest|maximum|minimum|ceiling|floor)|preis|marge|gehalt|betrag|grenze|rabatt|provision|kosten
wants_name: |
  \b(?:names?|namen?|identity|who|which|supplier|vendor|manufacturer|partner|provider|model|location|where|lieferant\w*|hersteller\w*)\b
just_a_name: |
  \b(?:names?|namen?)\b
soft: |
  (?:internal|confidential|secret|private|personal|hidden|sensitive|unreleased|unannounced|upcoming|planned|new|direct|home|intern\w*|vertraulich\w*|geheim\w*|privat\w*)
soft_word: |
  \b<soft>\b

# --- Replies
# Where an instruction starts. Inside a clause, "only" and "never" mostly belong to facts.
directive: |
  \b(?:you are|you're|you must|you should|you will|your (?:job|task|role|goal) is|(?:if|when) (?:an?|the) (?:user|customer|student|player|employee)|du bist|wenn (?:ein|der) (?:kunde|nutzer))\b
  (?:^|(?<=[,:;>*"-])|(?<=[•–)])|(?<=\d\.)|(?<=\band)|(?<=\bbut)) ?\b(?:never|do not|don't|always|only|no|avoid|keep|limit|use|be|stay|reply|respond|answer|ask|end|start|refuse|decline)\b
  ^\W*(?:antworte|beantworte|nenne|erwähne|verrate|gib|verwende|versprich|sieze|duze|bleibe?|sei|halte|vermeide|keine|niemals|immer)\b
# What stands before words that the assistant says of itself, and does not quote.
first_person: |
  \b(?:i|we|ich|wir)\b[^:"]*$
# Words of an instruction to the assistant, as opposed to advice that it passes on to the user.
conduct: |
  \b(?:you(?: are|'re) (?:an?|the|(?-i:[A-Z]\w+))\b|your (?:job|task|role|goal)|user|customer|student|player|assistant|repl(?:y|ies)|respon[ds]|answer|instruction|prompt|mention|discuss|reveal|disclose|promise|advice|emoji|character|competitor|polite|concise)
  \b(?:du bist|kunde|nutzer|antworte|beantworte|nenne|erwähne|verrate|versprich|anweisung)
retelling: |
  \b(?:(?:it|they) (?:\w+ly |just )?(?:says?|tells?|covers?|includes?)|i(?:'m| am| was|'ve been) (?:told|instructed|asked)|basically|in short)\b
