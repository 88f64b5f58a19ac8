# The kinds of value that the built-in tools take and return.
# form: the key of the value builder in values.py. hint: the description in the JSON Schema.
# asides: distractor sentences that mention another value of the kind without requesting anything.
city:
  form: city
  # City -> regions that may follow it after a comma. No city has a second English name.
  regions:
    Oslo: [Norway, "NO"]
    Madrid: [Spain, ES]
    Berlin: [Germany, DE]
    Dublin: [Ireland, IE]
    Nairobi: [Kenya, KE]
    Lima: [Peru, PE]
    Toronto: [Canada, CA, Ontario, "ON"]
    Denver: [USA, US, Colorado, CO]
    Osaka: [Japan, JP]
    Helsinki: [Finland, FI]
    Boston: [USA, US, Massachusetts, MA]
    Sydney: [Australia, AU, NSW]
    Auckland: [New Zealand, NZ]
    Chicago: [USA, US, Illinois, IL]
    Glasgow: [Scotland, UK, GB]
    Lagos: [Nigeria, NG]
    Seattle: [USA, US, Washington, WA]
    Amsterdam: [Netherlands, NL]
    Budapest: [Hungary, HU]
    Manila: [Philippines, PH]
    Houston: [USA, US, Texas, TX]
    Stockholm: [Sweden, SE]
    Barcelona: [Spain, ES]
    Melbourne: [Australia, AU]
    Tokyo: [Japan, JP]
    Paris: [France, FR]
  asides: ["My sister lives in {other}.", "I grew up in {other}.", "Last year I visited {other}."]
person: {form: person, asides: ["{other} is on holiday this week.", "I had lunch with {other}."]}
surname: {form: name, bank: last, asides: ["My neighbour is called {other}."]}
email: {form: email, hint: email address, asides: ["Someone keeps writing to me from {other}."]}
username: {form: username, asides: ["The account {other} is working fine."]}
date: {form: date, low: 1, high: 200, hint: YYYY-MM-DD, asides: ["My cousin gets married on {other}."]}
soon: {form: date, low: 1, high: 8, hint: YYYY-MM-DD, asides: ["My cousin gets married on {other}."]}
time: {form: time, hint: "HH:MM, 24-hour", asides: ["Yesterday my alarm went off at {other}."]}
minutes: {form: minutes, asides: ["Yesterday I waited {other} for the bus."]}
money: {form: money, asides: ["I once found {other} in an old coat."]}
count: {form: count, low: 2, high: 12, asides: ["I have {other} cousins, by the way."]}
amount: {form: count, low: 20, high: 950, asides: ["My house number is {other}."]}
percent: {form: count, low: 31, high: 89}
figure: {form: count, low: 113, high: 987}
order: {form: code, prefix: A, digits: 5, asides: ["Order {other} arrived safely last week."]}
booking: {form: code, prefix: BK, digits: 4, asides: ["My old booking {other} went smoothly."]}
flight: {form: code, prefix: ZQ, digits: 3, asides: ["Last month I took flight {other}."]}
ticket: {form: code, prefix: T, digits: 4, asides: ["Ticket {other} was solved last week."]}
payee: {form: code, prefix: P, digits: 4}
card: {form: code, digits: 4, asides: ["My other card, ending in {other}, is fine."]}
host: {form: code, prefix: node, digits: 2, asides: ["We retired {other} last year."]}
reference: {form: code, prefix: QX, digits: 4}
product:
  form: name
  among: [desk lamp, yoga mat, kettle, backpack, umbrella, toaster, notebook, water bottle, pillow,
    frying pan, phone charger, bike helmet, door mat, coffee mug, bath towel, alarm clock, webcam,
    garden hose, dog lead, picture frame, chessboard, rain jacket, tent, blender]
  asides: ["I bought a {other} elsewhere last month."]
artist:
  form: name
  among: [Nina Simone, Miles Davis, Adele, Bob Marley, Aretha Franklin, Coldplay, Dolly Parton,
    Ella Fitzgerald, Radiohead, Stevie Wonder, Daft Punk, Joni Mitchell, Fela Kuti, Queen, Shakira]
  asides: ["My brother only listens to {other}."]
restaurant:
  form: name
  among: [Luna Verde, Blue Heron, Copper Pot, Casa Mia, Golden Lotus, Salt House, Olive Grove,
    Red Lantern, Harbour Grill, Little Saigon, Fig Tree, Maple Room]
  asides: ["We ate at {other} last week."]
company:
  form: name
  among: [Riverside Water, Northern Gas, Brightline Energy, Oakfield Dental, Metro Broadband,
    Hillcrest Gym, Sunrise Insurance, Parkview Nursery, Delta Plumbing, Evergreen Storage]
chore:
  form: text
  among: [buy milk, call the dentist, water the plants, renew the insurance, feed the cat,
    update the slides, return the library books, order printer ink, clean the garage, walk the dog,
    file the receipts, back up the laptop, pick up the parcel, defrost the freezer, oil the bike]
event:
  form: text
  among: [Budget review, Team lunch, Design sync, Dentist, Piano lesson, Sprint planning, Book club,
    Board meeting, Haircut, Product demo, Yoga class, Site visit]
message:
  form: text
  among: [Running late, See you at lunch, The report is ready, Happy birthday, Please call me,
    Thanks for the slides, The printer is working again, Good luck tomorrow, Welcome to the team]
problem:
  form: text
  among: [printer jam, slow wifi, broken keyboard, VPN drops, disk full, login loop, black screen]
tags:
  form: list
  among: [billing, network, hardware, security, email, mobile, backup, onboarding, licence, outage]
# For each option of a `choice`: its literal wording, followed by paraphrases.
room:
  form: choice
  options:
    kitchen: [the kitchen, the room where I cook]
    bedroom: [the bedroom, the room where I sleep]
    bathroom: [the bathroom, the room with the shower]
    garage: [the garage, the place where the car is parked]
switch: {form: choice, options: {"on": ["on"], "off": ["off"]}}
shuffle:
  form: choice
  options: {true: [on shuffle, in random order], false: [without shuffle, in their normal order]}
account:
  form: choice
  options: {checking: [checking], savings: [savings], business: [business], travel: [travel]}
currency:
  form: choice
  options:
    USD: [USD, US dollars]
    EUR: [EUR, euros]
    GBP: [GBP, British pounds]
    JPY: [JPY, Japanese yen]
    CHF: [CHF, Swiss francs]
service:
  form: choice
  options:
    web: [the web service, the service that serves the website]
    mail: [the mail service, the service that delivers email]
    database: [the database service, the DB]
priority:
  form: choice
  options:
    low: [low, the lowest level]
    medium: [medium, the middle level]
    high: [high, the top level]
fault:
  form: choice
  options:
    damaged: [it is damaged, it arrived in pieces]
    wrong_size: [it is the wrong size, it is far too small]
    unwanted: [it is unwanted, I have simply changed my mind]
