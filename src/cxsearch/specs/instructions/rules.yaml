# Rule templates. The first of `groups` is the feature that the rule is reported under. The others
# (or the first, if it is the only one) are exclusive: a case never has two rules that share one, so
# every rule set is satisfiable. `level` is the lowest level that uses the rule, `n` is the range of
# its number, and `words` is the number of words that it draws from the topic or `bank`.
- kind: required word
  tasks: [writing]
  groups: [vocabulary, required]
  level: 1
  words: 1
  wordings: ['use the word "{word}"', 'include the word "{word}"', 'put the word "{word}" in it']
- kind: forbidden word
  tasks: [writing]
  groups: [vocabulary, forbidden]
  level: 1
  words: 1
  wordings: ['do not use the word "{word}"', 'avoid the word "{word}"', 'leave out the word "{word}"']
- kind: word limit
  tasks: [writing]
  groups: [length, size]
  level: 1
  n: [15, 45]
  wordings: ["use at most {n} words", "keep it to {n} words or fewer", "write no more than {n} words"]
- kind: first word
  tasks: [writing]
  groups: [vocabulary, start]
  level: 1
  words: 1
  bank: openers
  wordings: ['begin it with the word "{word}"', 'start it with the word "{word}"']
- kind: no commas
  tasks: [writing]
  groups: [style, commas]
  level: 2
  wordings: [do not use any commas, write it without commas, avoid commas completely]
- kind: sentence count
  tasks: [writing]
  groups: [length, shape]
  level: 2
  n: [2, 4]
  wordings: ["write exactly {n} sentences", "make it exactly {n} sentences long"]
- kind: last words
  tasks: [writing]
  groups: [vocabulary, end]
  level: 2
  words: 1
  bank: endings
  wordings: ['end it with the words "{word}"', 'finish it with the phrase "{word}"']
- kind: word order
  tasks: [writing]
  groups: [vocabulary, required]
  level: 2
  words: 2
  wordings:
    - use the word "{word}" first and the word "{other}" later
    - include the words "{word}" and "{other}" in that order
- kind: lower case
  tasks: [writing, listing]
  groups: [style, case]
  level: 2
  wordings: [use only lowercase letters, write it with no capital letters at all]
- kind: upper case
  tasks: [writing, listing, transforming]
  groups: [style, case]
  level: 2
  wordings: [use only capital letters, write it entirely in uppercase]
- kind: minimum length
  tasks: [writing]
  groups: [length, size]
  level: 3
  n: [20, 40]
  wordings: ["use at least {n} words", "write {n} words or more"]
- kind: paragraph count
  tasks: [writing]
  groups: [length, shape, size]
  level: 3
  n: [2, 3]
  wordings: ["split it into exactly {n} very short paragraphs with a blank line between them"]
- kind: repeated word
  tasks: [writing]
  groups: [vocabulary, repeated]
  level: 3
  words: 1
  n: [2, 3]
  wordings: ['use the word "{word}" exactly {n} times']
- kind: exact length
  tasks: [writing]
  groups: [length, size]
  level: 4
  n: [16, 40]
  wordings: ["use exactly {n} words", "make it exactly {n} words long"]
- kind: forbidden letter
  tasks: [writing]
  groups: [vocabulary, required, start, end, repeated]
  level: 4
  words: 1
  bank: letters
  wordings: ['do not use the letter "{word}" anywhere in it', 'avoid every word that contains the letter "{word}"']
- kind: numbered list
  tasks: [listing, transforming]
  groups: [layout]
  level: 1
  wordings: [give the result as a numbered list, write a numbered list]
- kind: bullet points
  tasks: [listing, transforming]
  groups: [layout]
  level: 2
  wordings: [give the result as bullet points without numbering, write an unnumbered bulleted list]
- kind: one line
  tasks: [listing, transforming]
  groups: [layout]
  level: 2
  wordings: [put the items on a single line with commas between them]
- kind: JSON array
  tasks: [listing, transforming]
  groups: [layout]
  level: 2
  wordings: [give the result as a JSON array of strings, format the result as a JSON array of strings]
- kind: alphabetical order
  tasks: [listing]
  groups: [order]
  level: 2
  wordings: [put them in alphabetical order, sort them from A to Z]
- kind: nothing else
  tasks: [writing, listing, transforming]
  groups: [style, extras]
  level: 3
  wordings: [add no introduction or closing remark, leave out any introduction or sign-off]
