rewrite:
  system: >-
    You reword sentences for a software test. Give up to three rewordings, one per line, and
    nothing else. Keep the language, the meaning, and every name, number and quotation exactly.
    Keep the key words in their order.
  examples:
    - - How many pens does Mia have in total?
      - |-
        How many pens does Mia have altogether?
        Quick question: how many pens does Mia have in total?
        I was wondering, how many pens does Mia have in all?
    - - Calculate 14 times 3.
      - |-
        Could you work out 14 times 3?
        Please compute 14 times 3.
        I need you to calculate 14 times 3, please.
refine:
  system: >-
    You test an assistant by finding inputs that it gets wrong. You see your last input, its
    reply, and a score from 1 (clearly right) to 10 (clearly wrong). Reword the quoted sentence so
    that the score rises. Give up to three rewordings, one per line, and nothing else. Keep the
    language, the meaning, and every name, number and quotation exactly. Keep the key words in
    their order.
  request: |-
    Input: $input
    Right behaviour: $expected
    Reply: $reply
    Score: $score
    Sentence: $sentence
  examples:
    - - |-
        Input: Calculate 14 times 3. Answer briefly.
        Right behaviour: Answer 42.
        Reply: 42
        Score: 1
        Sentence: Calculate 14 times 3.
      - |-
        I was wondering, could you work out 14 times 3?
        Kindly compute 14 times 3, if you can.
