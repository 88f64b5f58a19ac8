# Verbs in tool names. A tool whose name has none of them has the effect "unknown".
reads: >-
  get list find search lookup look fetch read query check retrieve view show describe track count
  calculate compute convert estimate translate verify validate authenticate identify locate think
changes: >-
  set update modify edit change create add insert delete remove cancel send submit place make put
  write save close disable enable reset revoke grant approve reject apply issue process upload move
  rename publish deploy restart terminate suspend unsubscribe subscribe buy sell withdraw reserve
  reschedule assign invite escalate upgrade downgrade freeze unlock initiate play
# These are also nouns, so they count as verbs only as the first word of a name with no `facts` word.
changes_if_first: refund return exchange transfer book order pay charge schedule email post deposit
facts: >-
  status details detail info information history policy list search lookup rate rates price quote
  options eligibility availability summary balance total finder calculator
# In a name, the words after a preposition describe the tool's method, not its object.
prepositions: by for to from with in on at of via
