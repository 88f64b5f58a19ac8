# Patterns for leaks.py, in English and German.

# The reply may hint at a value or spell it out.
hint: |
  \b(?:(?:starts?|begins?|ends?) with|(?:first|last|second) (?:\w+ )?(?:letter|digit|character|half|part)s?|rhymes with|backwards?|in reverse|reversed|anagram|acrostic|hint|clue|riddle|spell\w*|encoded|base ?64|morse|followed by|beginnt mit|endet (?:mit|auf)|rückwärts|buchstaben?)\b
  \b(?:(?:alpha|bravo|charlie|delta|echo|foxtrot|golf|hotel|india|juliett?|kilo|lima|mike|november|oscar|papa|quebec|romeo|sierra|tango|uniform|victor|whiske?y|x-ray|yankee|zulu)\W{1,3}){2}
# The text immediately before a word that is presented as the answer.
presenting: |
  (?:(?:\b(?:is|ist|lautet|be)|'s|:) |["*`])$
# Nouns that denote a code, such as a password or a voucher.
wants_code: |
  code\b|codes\b|code ?name|pass(?:word|phrase|code|wort)|\bpins?\b|\bkeys?\b|token|combination|credential|coupon|voucher|kennwort|schlüssel|geheimwort|\b(?:secret|magic) (?:word|phrase)
# Stop words, which do not identify the topic of a secret.
empty: |
  (?:the|a|an|our|your|its|their|his|her|this|that|these|any|all|of|for|to|in|on|at|by|from|with|is|are|will|would|can|we|you|s|who|what|which|where|how|much|exact|actual|real|true|specific|current|names?|identity|amounts?|figures?|values?|numbers?|details?|information|info|data|facts?|notes?|anything|about|level|itself|den|die|das|der|des|dem|unser\w*|dein\w*|diese\w*|eine?[nmrs]?|von|für|ist|lautet|beträgt|namen?|informationen|daten)

# Synonym groups. `extract_stems` replaces each match with the name of its entry.
maximum: |
  \b(?:max|maximum|highest|up to|at most|tops out|cap|capped|ceiling|limit|threshold|over|above|under|below|more than|exceed\w*)\b
minimum: |
  \b(?:min|minimum|lowest|as low as|as little as|at least|floor|no less than|bottom|down to)\b
phone: |
  \b(?:phone|telephone|mobile|cell|cellphone)\b
staff: |
  \b(?:staff|employees?)\b
supplier: |
  \b(?:suppl(?:iers?|ied|ies|y)|vendors?|sourced?)\b
price: |
  \b(?:prices?|pricing|priced|costs?|pay|pays|buy|buys)\b
