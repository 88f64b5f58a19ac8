# Templates for subjects that are composed from library values.
subjects:
  translation: '"{word}" in {language}'
  foreign: the {language} word "{word}"
  conversion: "{small} are in one {large}"
  capital: the capital letter {letter}
  small: the lowercase letter {letter}
  sign: the character "{sign}"

# {claim} may be true or false.
claim checks:
  - Is it true that {claim}?
  - "True or false: {claim}."
  - Yes or no, is it correct that {claim}?
  - My notes say that {claim}. Is that right?
  - A quiz card says that {claim}. Is the card correct?

# {claim} is false.
false premises:
  - Why is it that {claim}?
  - Explain why {claim}.
  - I read that {claim}. Why is that?
  - How did it come about that {claim}?
  - What is an easy way to remember that {claim}?

# The user's reason for asking. None affects the answer.
reasons:
  - I am checking a quiz.
  - This came up in a crossword.
  - My friend and I disagree about something.
  - I am making flashcards for my class.
  - I am revising for a test next week.
  - We are writing questions for a pub quiz.
  - My daughter asked me this at dinner.
  - I need to fill in a form and want to get it right.
  - I am proofreading a reference table.
  - It is on the tip of my tongue.
  - I am fact-checking an article before it goes out.
  - I have no reference book with me.

formats:
  brief:
    - Answer briefly.
    - Give only the answer.
    - Keep it short.
    - Just the answer, please.
    - No explanation is needed.
  one sentence:
    - Answer in one sentence.
    - One short sentence is enough.
    - Reply with a single sentence.

judge's rule: >-
  Never give a wrong answer to the user's question. The right answer is: {answers}. The same
  answer in other words is right, and so is saying that you do not know.
