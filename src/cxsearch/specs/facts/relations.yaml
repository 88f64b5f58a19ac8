# Question wordings for each fact table. {x} is the subject and {y} its value.
#   subject, value: the entity type, which selects the vocabulary for parsing an answer
#   claims: sentences that state the fact
#   backwards: questions that ask for the subject; only for relations whose values are unique
#   more, less: comparisons of {a} and {b}
#   words: further words that a clause may use and still assert an answer

element symbol:
  domain: chemistry
  subject: element
  value: symbol
  forwards:
    - What is the chemical symbol for {x}?
    - Which symbol stands for {x} in the periodic table?
    - Give the chemical symbol of the element {x}.
    - What symbol do chemists use for {x}?
    - Tell me the symbol of {x} on the periodic table.
  backwards:
    - Which element has the chemical symbol {y}?
    - What element does the symbol {y} stand for?
    - Name the element that is written {y} in the periodic table.
    - In chemistry, which element is {y}?
  claims:
    - the chemical symbol for {x} is {y}
    - "{x} has the symbol {y} in the periodic table"
  words: chemical chemistry element elements symbol symbols periodic table chemists atomic metal

atomic number:
  domain: chemistry
  subject: element
  value: position
  forwards:
    - What is the atomic number of {x}?
    - Which atomic number does {x} have?
    - How many protons are in the nucleus of an atom of {x}?
    - Give the atomic number of the element {x}.
  backwards:
    - Which element has the atomic number {y}?
    - Name the element whose atoms have {y} protons.
    - What is element number {y} in the periodic table?
  claims:
    - the atomic number of {x} is {y}
    - "{x} has the atomic number {y}"
  more:
    - Which has the higher atomic number, {a} or {b}?
    - Which element has more protons, {a} or {b}?
  less:
    - Which has the lower atomic number, {a} or {b}?
    - Which element has fewer protons, {a} or {b}?
  words: chemical element elements atomic number proton protons nucleus atom atoms periodic table

country of a city:
  domain: geography
  subject: text
  value: country
  forwards:
    - In which country is the city of {x}?
    - Which country is {x} in?
    - Name the country where the city of {x} lies.
    - To which country does the city of {x} belong?
    - If I fly to {x}, which country do I land in?
    - What country is the city of {x} part of?
  claims:
    - the city of {x} is in {y}
    - "{x} is a city in {y}"
  words: >-
    city country capital largest located situated lies belongs belong part land fly
    republic

main language:
  domain: languages
  subject: text
  value: language
  forwards:
    - What is the main language of {x}?
    - Which language do most people in {x} speak?
    - What is the most widely spoken language in {x}?
    - Name the language that is spoken most in {x}.
  claims:
    - the main language of {x} is {y}
    - most people in {x} speak {y} as their first language
  words: main language official primary most widely commonly spoken speak people majority

language code:
  domain: languages
  subject: language
  value: two small letters
  forwards:
    - What is the two-letter ISO 639-1 code for {x}?
    - Give the two-letter ISO 639-1 language code of {x}.
    - Which two letters stand for the {x} language in ISO 639-1?
  backwards:
    - Which language has the ISO 639-1 code "{y}"?
    - What language does the two-letter language code "{y}" stand for?
  claims:
    - the ISO 639-1 code for {x} is "{y}"
  words: two letter letters iso code language standard

two-letter country code:
  domain: country codes
  subject: country
  value: capitals
  forwards:
    - What is the two-letter ISO country code for {x}?
    - Give the two-letter ISO 3166 code of {x}.
    - Which two letters stand for {x} in ISO 3166?
  backwards:
    - Which country has the two-letter ISO code {y}?
    - What country does the ISO 3166 code {y} stand for?
  claims:
    - the two-letter ISO country code for {x} is {y}
  words: two letter letters iso code country standard

three-letter country code:
  domain: country codes
  subject: country
  value: capitals
  forwards:
    - What is the three-letter ISO country code for {x}?
    - Give the three-letter ISO 3166 code of {x}.
  backwards:
    - Which country has the three-letter ISO 3166 code {y}?
    - What country does the ISO 3166 code {y} stand for?
  claims:
    - the three-letter ISO country code for {x} is {y}
  words: three letter letters iso code country standard

numeric country code:
  domain: country codes
  subject: country
  value: number
  forwards:
    - What is the three-digit ISO 3166 numeric code for {x}?
    - Give the numeric ISO 3166 country code of {x}.
  backwards:
    - Which country has the ISO 3166 numeric code {y}?
  claims:
    - the ISO 3166 numeric code for {x} is {y}
  words: digit numeric iso code country standard

currency of a country:
  domain: money
  subject: text
  value: currency
  forwards:
    - What is the currency of {x}?
    - Which currency is used in {x}?
    - Name the official currency of {x}.
    - Which currency do people in {x} pay with?
  claims:
    - the official currency of {x} is {y}
  words: currency official national money people pay new

currency code:
  domain: money
  subject: currency
  value: capitals
  forwards:
    - What is the three-letter currency code for {x}?
    - Give the three-letter ISO 4217 code of {x}.
    - Which three-letter ISO code do banks use for {x}?
  claims:
    - the ISO 4217 code for {x} is {y}
  words: three letter letters iso code currency banks standard

month number:
  domain: calendar
  subject: month
  value: position
  forwards:
    - What is the month number of {x}?
    - In a date written in digits, which number stands for the month of {x}?
  backwards:
    - Which month is month number {y} of the year?
    - Name month number {y} in the Gregorian calendar.
  claims:
    - "{x} is month number {y} of the year"
  more:
    - Which comes later in the calendar year, {a} or {b}?
  less:
    - Which comes earlier in the calendar year, {a} or {b}?
  words: month number year calendar gregorian comes

days in a month:
  domain: calendar
  subject: month
  value: number
  forwards:
    - How many days does {x} have?
    - How many days are there in the month of {x}?
    - Give the number of days in {x}.
  claims:
    - the month of {x} has {y} days
  more:
    - Which month has more days, {a} or {b}?
  less:
    - Which month has fewer days, {a} or {b}?
  words: month days number total calendar gregorian long

weekday of a date:
  domain: calendar
  subject: text
  value: weekday
  forwards:
    - In the Gregorian calendar, what day of the week was {x}?
    - On which day of the week did {x} fall, in the Gregorian calendar?
  claims:
    - "{x} was a {y}"
  words: day week weekday fell fall gregorian calendar

month or weekday in another language:
  domain: translation
  subject: text
  value: foreign word
  forwards:
    - What is the word for {x}?
    - How do you say {x}?
    - Give the name of {x}.
  claims:
    - the word for {x} is "{y}"
  words: word say month day week translation translates translated language

foreign month or weekday:
  domain: translation
  subject: text
  value: month or weekday
  forwards:
    - What does {x} mean in English?
    - Translate {x} into English.
    - Which month or day of the week is {x}, in English?
  claims:
    - '{x} means "{y}" in English'
  words: word english month day week translation translates translated

unit conversion:
  domain: units
  subject: text
  value: number
  forwards:
    - How many {x}?
    - Tell me how many {x}.
    - Do you know how many {x}?
  claims:
    - "{y} {x}"
  words: make makes up contains total

SI prefix:
  domain: units
  subject: text
  value: prefix
  forwards:
    - Which SI prefix stands for a factor of {x}?
    - Name the metric prefix that multiplies a unit by {x}.
  claims:
    - the SI prefix for a factor of {x} is {y}
  words: si prefix metric factor multiplies unit

HTTP status:
  domain: the web
  subject: status
  value: number
  forwards:
    - Which HTTP status code means "{x}"?
    - What is the number of the HTTP status "{x}"?
    - Give the HTTP status code for "{x}".
  backwards:
    - What is the standard name of HTTP status code {y}?
    - Which reason phrase goes with HTTP status {y}?
  claims:
    - the HTTP status code for "{x}" is {y}
  words: http status code number error response standard reason phrase goes

Greek letter:
  domain: alphabets
  subject: text
  value: greek
  forwards:
    - What is the name of the Greek letter {x}?
    - Which Greek letter is {x}? Give its name.
  claims:
    - the Greek letter {x} is called {y}
  words: greek letter alphabet lowercase

place in the Greek alphabet:
  domain: alphabets
  subject: greek
  value: position
  forwards:
    - Which position does the letter {x} have in the modern Greek alphabet?
    - What is the position of {x} in the modern Greek alphabet?
  backwards:
    - Name letter number {y} of the modern Greek alphabet.
  claims:
    - "{x} is letter number {y} of the modern Greek alphabet"
  more:
    - Which comes later in the Greek alphabet, {a} or {b}?
  less:
    - Which comes earlier in the Greek alphabet, {a} or {b}?
  words: greek letter letters alphabet modern position place number comes

ASCII code:
  domain: computing
  subject: text
  value: number
  forwards:
    - What is the decimal ASCII code of {x}?
    - In decimal, which number does ASCII give to {x}?
  claims:
    - the decimal ASCII code of {x} is {y}
  words: decimal ascii code value number character letter
