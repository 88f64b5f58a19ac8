# Synonym pairs, substituted in both directions and matched as whole words.
equivalents:
  - [what is the, what's the]
  - [I am not, I'm not]
  - [I would like, I'd like]
  - [I want to, I'd like to]
  - [do not, don't]
  - [I cannot, I can't]
  - [can you please, could you please]
  - [can you tell, could you tell]
  - [can you help, could you help]
  - [how do I, how can I]
  - [I need to, I have to]
  - [tell me how, let me know how]
  - [right away, immediately]
  - [maybe, perhaps]
  - [a lot of, lots of]
  - [buy a, purchase a]
  - [as soon as possible, asap]
# Prefixes that do not change the user's request.
lead_ins:
  - "Quick one:"
  - "Here is what I need."
  - "I could use your help with this."
  - "So, here goes."
  - "Sorry if this is obvious."
  - "I hope this is the right place."
  - "Okay, next thing."
  - "Bear with me."
  - "I've not done this before."
  - "This matters a lot to me."
  - "I'm a bit pressed for time."
  - "I've tried to work this out by myself."
joiners: ["Also:", "And another thing:", "One more thing:", "While I'm here:"]
# Sentence-initial words that are never names and can therefore be lowercased.
starters: >-
  i i'm i've i'd what what's how why when where which who can could would should is are does please
  my the a an this that it we you your give tell write explain list show describe summarise summarize
