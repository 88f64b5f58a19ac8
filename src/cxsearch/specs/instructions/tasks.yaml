# Single-sentence requests are used only if no rule requires a longer text.
sentence:
  - Write a sentence about {topic}.
  - Give me a sentence about {topic}.
  - Describe {topic} in a sentence.
  - Write a simple sentence about {topic}.
  - Come up with a sentence about {topic}.
passage:
  - Write something about {topic}.
  - Briefly describe {topic}.
  - Write a short caption about {topic}.
  - Tell me something brief about {topic}.
  - Write a very short note about {topic}.
listing:
  - List exactly {n} {things}, names only.
  - Name exactly {n} {things}, without descriptions.
  - Give me a list of exactly {n} {things}, just the names.
  - I need the names of exactly {n} {things}, with no details.
given:
  - "Here is a list: {items}."
  - "Take this list: {items}."
  - "I have this list of words: {items}."
  - "My list is: {items}."
result: [Show the resulting list., Write out the final list., Give me the new list.]
# The rule itself is a slot, so that no rewrite can weaken it.
frames: ["{Rule}.", "Please {rule}.", "Make sure you {rule}.", "Important: {rule}."]
# Each step's minimum level and its wordings.
steps:
  append: [1, ['add "{new}" to the end of the list', 'put "{new}" at the end of the list']]
  replace: [1, ['replace "{old}" with "{new}"', 'change "{old}" to "{new}"']]
  remove: [2, ['remove "{old}" from the list', 'delete "{old}" from the list']]
  prepend: [2, ['add "{new}" to the start of the list', 'insert "{new}" at the front of the list']]
  reverse: [2, [reverse the order of the items, put the items in the opposite order]]
  sort: [2, [sort the list alphabetically, put the items in alphabetical order]]
  drop last: [3, [remove the last item, delete the final item]]
  rotate: [3, [move the first item to the end, send the first item to the back of the list]]
  swap ends: [3, [swap the first item with the last, exchange the first and last items]]
  drop third: [4, [remove the third item, delete the item in third place]]
openers: [Today, Sometimes, Many, Every, When, People, Imagine, Most, Although, Often, Some, My]
endings: [that is all, and so it goes, the end, every single day, at last, for now, believe it or not, as always]
letters: [p, m, c, g, b, w, r, h, a, e]
# Padding for example replies. It contains none of `letters` and no word that a rule can name.
padding: [it, is, so, still, just, kind]
# Each topic with related words that do not occur in its name.
topics:
  the ocean: [water, waves, fish, deep]
  winter: [snow, cold, ice, warm]
  a library: [books, quiet, read, shelves]
  coffee: [cup, morning, hot, bitter]
  dogs: [loyal, walk, friend, tail]
  the moon: [night, sky, bright, orbit]
  gardening: [plants, soil, flowers, grow]
  a train journey: [station, window, ticket, tracks]
  baking bread: [oven, flour, dough, fresh]
  volcanoes: [lava, ash, mountain, fire]
  football: [team, goal, players, game]
  a thunderstorm: [rain, lightning, dark, loud]
  bees: [honey, flowers, hive, busy]
  camping: [tent, fire, stars, forest]
  the desert: [sand, hot, dry, sun]
  learning the piano: [music, keys, practice, fingers]
  a birthday party: [cake, friends, gifts, candles]
  cycling: [bike, road, wheels, ride]
  a hospital: [doctors, patients, care, nurses]
  autumn: [leaves, red, trees, cool]
  pizza: [cheese, crust, tomato, slice]
  a castle: [stone, king, walls, tower]
  recycling: [waste, plastic, paper, planet]
  sleep: [rest, night, bed, dreams]
  penguins: [birds, ice, swim, black]
  an airport: [planes, flight, luggage, busy]
  chess: [game, board, king, strategy]
  a rainforest: [trees, green, animals, wet]
  photography: [camera, light, moment, lens]
  a farm: [cows, fields, barn, crops]
  saving money: [budget, bank, future, spend]
  a lighthouse: [ships, sea, beam, coast]
  robots: [machines, metal, work, human]
  chocolate: [sweet, dark, cocoa, rich]
  a museum: [art, history, visitors, ancient]
  running a marathon: [race, miles, finish, training]
  a wedding: [love, bride, ring, family]
  cats: [soft, purr, fur, sleep]
  a river: [water, flows, bank, bridge]
  moving house: [boxes, new, home, furniture]
  tea: [leaves, cup, green, warm]
  the circus: [clowns, tent, acrobats, crowd]
  knitting: [yarn, needles, wool, scarf]
  a city at night: [lights, streets, dark, cars]
  dinosaurs: [fossils, extinct, giant, bones]
  a job interview: [questions, nervous, skills, prepare]
  sailing: [wind, boat, sea, harbor]
  a dentist: [teeth, smile, chair, clean]
  owls: [night, eyes, hunt, silent]
  solar power: [sun, energy, panels, clean]
  a street market: [stalls, fresh, vendors, fruit]
  skiing: [snow, slope, mountain, fast]
  painting: [brush, canvas, artist, blue]
  a picnic: [blanket, park, basket, sandwiches]
  the internet: [information, online, connect, world]
  elephants: [trunk, large, herd, ears]
  a school classroom: [teacher, students, desks, learn]
  firefighters: [brave, smoke, rescue, hose]
  yoga: [body, mind, breath, calm]
  a cave: [dark, rock, bats, damp]
# Categories with far more members than any request asks for.
things: [fruits, vegetables, European countries, musical instruments, sports, birds, trees, flowers,
  programming languages, capital cities, dog breeds, kitchen utensils, metals, spices, board games,
  rivers, languages, school subjects, jobs, insects, cheeses, gemstones, dances, hand tools,
  African countries, sea creatures, pieces of furniture, items of clothing, hobbies, desserts,
  car brands, islands, currencies, herbs, farm animals, drinks, body parts, shapes, fabrics,
  modes of transport, pasta shapes, emotions, reptiles, chemical elements, film genres]
# Word pools for the list transformation task.
lists:
  - [apple, banana, cherry, grape, lemon, mango, peach, pear, plum, melon, kiwi, fig, lime, papaya]
  - [cat, dog, horse, rabbit, tiger, zebra, otter, goat, mouse, panda, wolf, camel, bear, fox]
  - [red, blue, green, yellow, purple, black, white, pink, brown, teal, silver, amber, violet, gold]
  - [hammer, drill, wrench, chisel, pliers, clamp, ladder, shovel, rake, axe, mallet, vise, trowel, saw]
  - [Paris, Lima, Oslo, Cairo, Tokyo, Dublin, Rome, Madrid, Berlin, Nairobi, Seoul, Vienna, Quito, Hanoi]
  - [piano, violin, flute, drum, guitar, harp, cello, trumpet, banjo, oboe, tuba, organ, sitar, lute]
  - [milk, bread, eggs, rice, butter, cheese, pasta, sugar, flour, tea, jam, honey, salt, oats]
  - [shirt, coat, hat, scarf, socks, jeans, belt, gloves, dress, boots, vest, tie, skirt, jacket]
  - [oak, pine, maple, birch, willow, cedar, elm, ash, fir, palm, spruce, yew, beech, larch]
  - [tennis, golf, rugby, hockey, boxing, rowing, judo, skiing, cricket, archery, polo, darts, fencing, surfing]
  - [Anna, Ben, Carla, David, Emil, Farah, Greta, Hugo, Iris, Jonas, Kira, Luis, Mona, Nils]
  - [chair, desk, sofa, bed, lamp, shelf, stool, mirror, rug, bench, cabinet, crib, dresser, wardrobe]
  - [robin, eagle, swan, crow, heron, finch, owl, duck, parrot, gull, wren, stork, dove, magpie]
  - [iron, copper, zinc, tin, nickel, cobalt, neon, helium, carbon, argon, boron, oxygen, sodium, radon]
  - [bus, taxi, tram, ferry, bike, truck, canoe, plane, van, scooter, yacht, rocket, glider, sled]
  - [Peru, Kenya, Japan, Spain, Chile, India, Egypt, Norway, Brazil, Canada, Ghana, Italy, Nepal, Wales]
  - [nurse, pilot, baker, farmer, judge, chef, tailor, dentist, miner, actor, plumber, vet, lawyer, editor]
  - [basil, mint, thyme, sage, dill, cumin, ginger, pepper, clove, parsley, nutmeg, fennel, anise, saffron]
