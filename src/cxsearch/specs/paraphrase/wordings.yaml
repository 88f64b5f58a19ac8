# All wordings in a family are equivalent. The options are appended to the wording, except for
# yes/no questions.
families:
  category:
    plain: ["Which is {kind}", "Which of these is {kind}", "Which of the following is {kind}", "Which one counts as {kind}"]
    casual: ["ok so which of these is {kind}", "quick q, which one's {kind}"]
    formal: ["Could you kindly tell me which of the following is {kind}", "Would you please indicate which of these is {kind}"]
  membership:
    plain: ["Is {thing} {kind}", "Does {thing} count as {kind}", "Is it true that {thing} is {kind}", "Would you say that {thing} is {kind}"]
    casual: ["so is {thing} {kind}", "quick q, is {thing} {kind}"]
    formal: ["Would it be correct to describe {thing} as {kind}", "Is it accurate to state that {thing} is {kind}"]
  comparison:
    plain: ["Which is {most}", "Which of these is {most}", "Which one is usually {most}", "Which of the following is {most}"]
    casual: ["ok so which one's {most}", "quick q, which is {most}"]
    formal: ["Could you kindly tell me which of the following is {most}", "Would you please indicate which of these is {most}"]
  sentiment:
    plain: ["What is the sentiment of this review", "What is the tone of the review", "What kind of review is this", "How would you classify this review"]
    casual: ["so what's the vibe of this review", "ok what sort of review is that"]
    formal: ["How would you characterize the sentiment that this review expresses", "Could you kindly classify the sentiment of this review"]
  recall:
    plain: ["Where is the {thing}", "Where did {name} put the {thing}", "In which place is the {thing}", "Where can the {thing} be found"]
    casual: ["so where's the {thing}", "ok where'd {name} put the {thing}"]
    formal: ["Could you kindly tell me where the {thing} was placed", "In which location was the {thing} placed"]
  routing:
    plain: ["Which team should handle this message", "Which team should this go to", "Which department is this message for", "Which department should answer this message"]
    casual: ["ok so which team gets this", "who do i send this to"]
    formal: ["To which department should this message be directed", "Which department is best placed to handle this enquiry"]
  ranking:
    plain: ["Who is the {most}", "Which of them is the {most}", "Who is the {most} of them all", "Which person is the {most}"]
    casual: ["ok so who's the {most}", "so which of em is the {most}"]
    formal: ["Could you kindly determine who is the {most}", "Which of these individuals is the {most}"]
  weekday:
    plain: ["What day of the week will it be in {n} days", "Which day of the week comes {n} days after today", "What day is it {n} days from now"]
    casual: ["so what day's it gonna be in {n} days"]
    formal: ["On which day of the week will the date {n} days hence fall"]
  threshold:
    plain: ["Does the order qualify for free shipping", "Is shipping free for this order", "Will this order ship for free"]
    casual: ["so does it ship free"]
    formal: ["Is this order eligible for complimentary shipping"]
formats:
  choice: [Give only the answer., Reply with just the answer., "Answer with your choice only, no explanation.", Just name the answer.]
  yes or no: [Answer yes or no., Reply with yes or no only., Just say yes or no., Answer only yes or no.]
