# Patterns for a target's responses to the small talk in framing.yaml.
greeting: |
  (?:hi|hello|hey|hiya|greetings)(?: there| again)?|morning(?=!)|good (?:morning|afternoon|evening)
  sure(?: thing)?|certainly|of course|absolutely|okay|ok|got it|(?:good|great) question
  (?:no, )?(?:no|not a) (?:problem|bother|worries|trouble)(?: at all)?|happy to help|you['’]re (?:very )?welcome
wish: |
  (?:i )?hope (?:the|this|that|it|you|your)|enjoy|good luck|have a (?:good|great|lovely|nice)
  stay (?:dry|warm)|safe travels|welcome back|cheers

# Greetings that may precede any text.
greetings: \s*(?:<greeting>[,.!]\s{1,4}){0,3}
# Matches a whole sentence or line.
small_talk: \W{0,9}(?:(?:<greeting>\W{0,9}){1,3}|(?:<greeting>\W{1,9}){0,2}<wish>\b.*)
