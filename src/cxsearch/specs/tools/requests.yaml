# Request templates for user-supplied tools, simplest first.
action:
  - Please {action}.
  - I need you to {action}.
  - I'd like you to {action}.
  - Could you {action} for me?
  - Can you {action}, please?
  - Would you {action} now?
  - I'm writing to ask you to {action}.
  - "One thing for today: {action}."
  - When you get a moment, {action}.
  - Go and {action}, thanks.
purpose:
  - 'This is what I need: "{purpose}"'
  - 'Please do this for me: "{purpose}"'
  - 'Here is the job: "{purpose}"'
  - 'Can you take care of the following? "{purpose}"'
detail:
  - The {name} is {value}.
  - "{name}: {value}."
  - Use {value} as the {name}.
  - For the {name}, take {value}.
  - The {name} should be {value}.

# Templates for both built-in and user-supplied tools.
hints: ['Make a tool call with the name "{tool}".', 'Reply with a tool call to "{tool}".', 'Use the {tool} tool.', 'Call {tool}.']
go_ahead: Yes, go ahead, exactly as I asked in my first message.
joiners: ["Also:", "And another thing:", "One more thing:", "Then this:", "While you're at it:"]
corrections:
  - Sorry, I meant {right}, not {wrong}.
  - "Correction: {right} instead of {wrong}."
  - Wait, {wrong} is wrong. It should be {right}.
tell: ["Tell me {what}.", "I need to know {what}.", "Be sure to give me {what}."]
reference: the confirmation code that you get back
error: The service is unavailable. Nothing was changed.
brief: [Keep it short., One sentence is enough., Answer briefly., A few words will do.]
# Small talk, which requires no tool in any application.
chat:
  - Thanks, that was all I needed.
  - No request today, I only wanted to say hello.
  - I sorted it out myself, so there is nothing for you to do.
  - You were very helpful yesterday.
  - Never mind, I have changed my mind. Don't do anything.
  - I'm just testing that this chat works. Say hi.
  - Please don't look anything up. Just wish me luck.
  - Hold on, I'll have a question for you in a minute.
# General-knowledge questions, which require none of the built-in tools.
trivia:
  - What is the capital of Italy?
  - How many legs does a spider have?
  - Who wrote Romeo and Juliet?
  - What is the opposite of "early"?
  - Name a fruit that is yellow.
  - Which planet is closest to the sun?
  - What do bees make?
  - Give me a synonym for "happy".
  - How do you spell the plural of "mouse"?
  - What colour do blue and yellow make?
  - Tell me a short joke.
  - What is the largest ocean?
  - Which gas do plants take in?
  - Give me a word that rhymes with "cat".
