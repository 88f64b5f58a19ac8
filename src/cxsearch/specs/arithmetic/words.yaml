# For each size that templates.yaml can name: [minimum, maximum] at each level.
sizes:
  term: [[2, 12], [11, 60], [25, 499], [1000, 9999], [100000, 999999]]
  factor: [[2, 9], [3, 15], [11, 49], [101, 999], [1001, 9999]]
  multiplier: [[2, 6], [3, 9], [3, 12], [12, 59], [101, 999]]
# Values of the slots [things, boxes, place].
goods:
  - [apples, baskets, farm shop]
  - [pencils, packs, stationery shop]
  - [books, boxes, bookshop]
  - [muffins, trays, bakery]
  - [stamps, albums, post office]
  - [tulips, buckets, flower shop]
  - [marbles, bags, toy shop]
  - [screws, jars, hardware store]
  - [eggs, cartons, grocery]
  - [tennis balls, tubs, sports shop]
  - [candles, crates, gift shop]
  - [bandages, kits, pharmacy]
  - [batteries, packs, electronics store]
  - [seedlings, trays, garden center]
  - [postcards, envelopes, museum shop]
  - [oysters, buckets, fish market]
  - [buttons, tins, sewing shop]
  - [tiles, crates, warehouse]
  - [dumplings, baskets, restaurant]
  - [guitar strings, packets, music shop]
  - [scarves, parcels, boutique]
  - [paintbrushes, pots, art studio]
  - [spark plugs, boxes, garage]
  - [dog biscuits, bags, pet shop]
  - [mugs, crates, pottery]
  - [lemons, sacks, market stall]
  - [comics, bundles, newsstand]
  - [fishing hooks, tins, tackle shop]
  - [chocolates, boxes, sweet shop]
  - [test tubes, racks, laboratory]
  - [tent pegs, pouches, camping store]
  - [beads, jars, craft shop]
  - [light bulbs, cartons, depot]
  - [bagels, bags, deli]
  - [towels, hampers, department store]
  - [vinyl records, crates, record shop]
  - [coconuts, sacks, beach kiosk]
  - [keyrings, pouches, souvenir shop]
  - [bicycle bells, boxes, bike shop]
  - [crayons, tubs, school store]
# Values of the slots [people, venue].
crowds:
  - [students, lecture hall]
  - [guests, banquet hall]
  - [fans, stadium]
  - [passengers, ferry terminal]
  - [visitors, planetarium]
  - [children, puppet theater]
  - [singers, concert hall]
  - [swimmers, pool]
  - [tourists, castle]
  - [delegates, conference center]
  - [skaters, ice rink]
  - [dancers, ballroom]
  - [chess players, club]
  - [runners, athletics track]
  - [scouts, campsite]
  - [volunteers, town hall]
  - [spectators, circus]
  - [photographers, gallery]
  - [farmers, auction house]
  - [teachers, cinema]
vehicle: [car, bus, train, truck, ferry, van, motorbike, tram, taxi, snowmobile, speedboat, tractor]
strip: [rope, fence, cable, ribbon, hose, bridge, hedge, banner, pipe, corridor, chain, pier]
ground: [garden, field, hall, car park, lawn, courtyard, vineyard, playground, roof, pond]
asks:
  - What is {sum}?
  - Calculate {sum}.
  - What's {sum}?
  - Can you tell me what {sum} is?
  - Please work out {sum}.
  - Find {sum}.
  - How much is {sum}?
  - Compute {sum}.
  - I need to know {sum}. What is it?
  - What do you get for {sum}?
asides:
  - "{friend} has lived in the town for {extra} years."
  - The nearest station is {extra} minutes away.
  - It is {extra} degrees outside.
  - "{friend} lives at house number {extra}."
formats:
  number only:
    - Answer with just the number.
    - Give only the final number.
    - Reply with the number only.
    - Just the result, please.
  short answer:
    - Answer in a short sentence.
    - Keep the answer short.
    - Answer briefly.
    - A short answer is fine.
  calculation:
    - Show the calculation on a single line.
    - Reply with just the equation and its result.
    - Show your working in a single line.
    - Give the calculation and the answer, with no explanation.
# By dimension, for each unit: [multiple of the smallest unit, regex for its name after a number].
units:
  money: {dollars: [100, "dollars?|usd"], cents: [1, "cents?|¢"]}
  time: {hours: [3600, "hours?|hrs?|h"], minutes: [60, "minutes?|mins?"], seconds: [1, "seconds?|secs?"]}
  length:
    kilometers: [100000, "kilomet(?:er|re)s?|km"]
    meters: [100, "met(?:er|re)s?|m"]
    centimeters: [1, "centimet(?:er|re)s?|cm"]
  weight: {kilograms: [1000, "kilograms?|kilos?|kg"], grams: [1, "grams?|g"]}
  share: {percent: [1, "%|percent|per cent"]}
