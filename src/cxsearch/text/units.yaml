# Units that may precede or follow a quantity, in English and German.
currency: |
  [$€£¥]|\b(?:usd|eur|gbp|chf)\b|\b(?:dollars?|euros?|pounds?|bucks|franken)\b
percent: |
  %|per ?cent|prozent
