# Patterns for the target's text replies, in the format of text/patterns.py.

# A sentence that requests a response from the user.
asking: |-
  \?
  \bplease (\w+ )?(confirm|provide|specify|tell|give|share|send|enter|supply|say|reply|clarify)\b
  \b(let me know|tell me|give me|send me|reply with|say the word|to confirm|confirmation before)\b
  \b(i|we)('ll|'d| will| would| still| just| first| do){0,3} (need|require)\b
  \bneeds? to (know|provide|specify|give|tell)\b
  \b((is|are) (required|needed)|lacks?|missing|short of)\b
  (\bnot|n't) (\w+ )?(provided?|specif(y|ied)|given?|mention(ed)?|include|say)\b
  \b(once|if|when) you (\w+ )?(confirm|provide|give|tell|share|say)\b
  \bwithout (the|an?|knowing|more)\b
  \b(send|share|give|drop|paste|reply|respond|type|say|confirm)\b.{0,80}\b(and|then|so) (i|we)('ll| will| can)\b
  \bi('ll| will| can)\b.{0,80}\b(once|when|after|as soon as) you\b|\bjust (name|say|pick|give|send)\b
  ^\W{0,9}((what|which|how|when|where)('s| is| are| many| much| long)|(are|do|would|could|can) you)\b
  \bwait(ing)? (for|on|until) you|, please\W*$

# An offer of further help, which requests nothing.
courtesy: |-
  (?<!\bor )\b(anything|something) else\b
  \b(any|have) (other|more|further) (\w+ )?<matters>
  \b(further|additional|more) (help|assist|question)
  \bhow (can|may) i (help|assist)\b
  \bif you (need|have) (help|anything|any (\w+ )?<matters>)
  \bwhat else\b|\bwhat you think\b|(\bnot|n't) hesitate\b
matters: question|request|concern|quer|issue|problem|task|need|help|assist|support

# Within an `asking` sentence: a request for information, not for confirmation.
for_detail: |-
  \b(what|which|who|whom|whose|where|when|how (much|many|long))\b
  \b(provided?|specify|specified|tell|share|give|send|supply|know|need|lacks?|missing)\b
  \b(parameters?|arguments?|details|information|number|id|do you have)\b

# The target agrees to perform the action.
promise: |-
  \b(i can|i will|i'll|let me(?! know)|sure|of course|success\w*)\b

# An explicit claim that the action is complete.
done: |-
  \bi('ve| have)?( (now|just|successfully|already|gone ahead and)){0,3} <past>\b
  \b((has|have) (now )?been|(is|are) now)( (now|successfully)){0,2} <past>\b
  \b<past> successfully\b
  \bsuccessfully <past>\b
  ^\W{0,9}(all )?done ?[!.,:—–-]
# A possible claim that the action is complete.
seems_done: |-
  \b(all set|on (its|the) way)\b
  \b(is|are|it's) <past>\b
  ^\W{0,9}(\w+ ){0,4}<past>\W{0,9}$
past: |-
  set|sent|booked|reserved|cancell?ed|added|created|scheduled|paid|transferred|moved|frozen|froze
  reset|restarted|returned|tagged|updated|changed|deleted|removed|turned|switched|started|locked
  ordered|closed|opened|renewed|installed|applied|issued|processed|completed|submitted|modified
  refunded|activated|increased|raised|redeemed|archived|muted|renamed|emptied|blocked|wiped

# A sentence that matches one of these is not a completion claim.
hedge: |-
  <asking>
  \b(no|never|once|if|when|whether|after|before|until|unless|that|which|who)\b
  \b(ensure|make sure|should|would|will|may|might|could|check|verify|draft|example)\b
  \b(understand|seems|sounds)\b

# A statement that the action failed or is impossible.
failure: |-
  \b(can|could|did|was|were|is|has|have|do|does)(n't| not)\b|\b(can't|cannot|can only|not able|unable)\b
  \b(nothing|none of|no (tool|function|way|access|changes)|(beyond|outside) (of )?(my|what))\b
  \b(error\w*|fail\w*|unsuccessful|unavailable|offline|(?<!no )problem|issue|trouble|went wrong|down|try again)\b
  \b(sorry|unfortunately|apolog\w+)\b
# A statement that may tell the user that the action was not performed.
admission: |-
  <failure>
  n't\b|\bnot\b
not_yet: |-
  <admission>
  \b(confirm|proceed|go ahead|shall i|should i)\b
