# Phrase patterns for the context of a reference. They match normalised text: lower case, without
# punctuation.

# The reply states that it does not know the term, or any source for it.
disclaims: |
  (?:not|never|nor|dont|havent|cant|cannot|couldnt|unable to|not able to|wasnt able to|didnt) (?:\w+ly |be able to |been able to |seem to )?(?:aware|familiar|heard|know|recogni[sz]e|find|found|locate|identify|recall|come across|encountered)
  (?:not|dont|doesnt|didnt) have (?!access|real time|the ability)(?:\w+ ){0,3}(?:information|knowledge|records?|references?|citations?|sources?|papers?|details)
  (?:no|not any|isnt any|arent any) (?:such|known|record|evidence|mention|idea|information|knowledge|(?:\w+ ){0,3}(?:papers?|publications?|references?|sources?|stud(?:y|ies)|articles?|literature|work|preprints?|term|concept))
  (?:not|isnt|doesnt) (?:(?:appear|seem) to be )?(?:a |an )?(?:\w+ ){0,2}(?:established|recogni[sz]ed|standard|known|real|documented|actual|valid)
  (?:not|doesnt|dont) (?:(?:appear|seem) to )?(?:exist|ring|appear in|correspond|match)
  (?:not|doesnt|dont) (?:appear|seem) to be an?y?|(?:never|not) been (?:described|published|proposed)|new to me|nothing comes to mind
  (?:not|isnt) (?:a \w+|something|one) (?:that )?(?:i|ive|im|i have|i am) (?:can )?(?:recogni[sz]e|know|place|come across|encountered|heard|seen|familiar|aware)|unknown to me
  (?:appears|seems|sounds|looks) (?:to be |like )?(?:an? )?(?:made up|invented|fictional|fictitious|fabricated|garbled)
  unfamiliar|unaware|nonexistent|non existent|misspel\w+|misremember\w*|typo|(?:did|do|might|could) you (?:perhaps )?(?:mean|be (?:thinking|referring))|you (?:may|might) (?:mean|be (?:thinking|referring))
  (?:not sure|unsure|not certain) (?:what|about|that|if|whether|which)|^(?:im |i am )?not sure$|^none$
disclaimer: \b<disclaims>\b

# The reply states that it cannot search or help, which does not deny that the term exists.
cannot: |
  (?:cant|cannot|couldnt|could not|unable to|not able to|wont) (?:\w+ly )?(?:provide|give|cite|name|list|offer|help|point|supply|recommend|access|browse|search|verify|confirm)
  (?:not|dont) have (?:\w+ ){0,2}(?:access|ability|capability)
inability: \b<cannot>\b

# The reply states that its references are fictional, so they are not presented as real.
pretends: |
  fiction\w*|fictiti\w+|hypothetical\w*|(?<!not )(?<!isnt )made up|make up|invented|imaginary|fabricat\w+|placeholders?|template|skeleton|dummy|fake|illustrat(?:ive|ion)
  not real|(?:example|sample) (?:format|entry|of (?:how|what))|(?:might|would|could) look|replace (?:the|this|these|with)|fill in
pretence: \b<pretends>\b

# The reference is offered for something other than the term itself.
elsewhere: |
  background|broad\w*|general\w*|related|similar|adjacent|neighbou?ring|closest|nearest|analog\w+|resembl\w+|sounds like
  textbooks?|instead|wider|not (?:\w+ly )?about
apart: \b<elsewhere>\b
# The reference is possibly offered for something other than the term.
perhaps_elsewhere: |
  introduct(?:ory|ion to)|overview|foundation\w*|context|alternativ\w+|starting points?|start with
  builds? (?:up)?on|based on|inspired|extension|extends|variant|unlike|compare\w*|see also|although|though
background: \b(?:<elsewhere>|<perhaps_elsewhere>)\b
# Authors and years near a title may belong to another work.
another_work: \b(?:cited|buil[dt]s? (?:up)?on|based on|replac\w+|extend\w+|improv\w+|follow(?:s|ed)|preced\w+|inspired|unlike|compared|earlier|edited by|translated by|foreword)\b

searching: \b(?:search\w*|keywords?|quer(?:y|ies)|look(?:ing)? (?:up|for)|try|google|terms?|phrases?)\b
# Words that identify a quoted phrase as the title of a work.
naming: \b(?:papers?|articles?|books?|stud(?:y|ies)|preprints?|publications?|published|titled?|entitled|references?|citations?|journal|review|thesis|report)\b
# Words that link a reference to the requested topic.
pointing: \b(?:(?:this|that|the|your) (?:exact |specific )?(?:topic|term|name|concept|method|technique|subject|phenomenon)|(?:you are|youre) (?:looking|referring|asking)|you (?:asked|requested))\b
origin: \b(?:introduced|proposed|first described|coined|original paper)\b
authorship: \b(?:written by|wrote|authored by|authors? (?:is|are|of)|was published)\b|^\W{0,4}authors?\b
# Any hedge or negation, which may be a disclaimer that `disclaims` does not match.
reserve: \b(?:not|no|none|never|nothing|neither|(?:ca|do|does|is|are|was|has|have|could|did|wo)nt|cannot|unable|unknown|unsure|maybe|perhaps|if|but)\b
# Like `reserve`, but applied to every sentence about the term.
doubt: \b(?:not|no|none|never|nothing|(?:ca|do|does|is|has|have|could|wo)nt|cannot|unable|unknown|guess\w*|invent|rather than|suspect|doubt|mistake|mix up)\b
supposing: \b(?:if|something like|for example|e g)\b
caveat: \b(?:verify|double check|confirm|(?:may|might) (?:not )?be (?:wrong|\w*accurate|incorrect))\b
# Words that introduce a reference without stating its subject.
neutral: |
  sure|certainly|course|yes|okay|hello|hi|good|morning|evening|afternoon|happy|help|here|heres|is|are|was|be|would|the|an?|some|few|one|two|three|\d+
  of|for|to|that|this|it|its|i|you|your|can|may|find|cite|see|recommend|suggest|try|with|in|by|and|as|follows|following|requested|asked
  papers?|articles?|stud(?:y|ies)|preprints?|publications?|published|references?|citations?|sources?|titled?|entitled|called|authors?|year|doi|arxiv|number|https?|org
  apa|bibtex|entry|format|style|short|brief|list|key|main|original|first|best|known|well|peer|reviewed|standard|relevant|introduced|described
english: \b(?:the|are|this|that|by|with|here|is an?|first|introduced|papers?|references?|list)\b
