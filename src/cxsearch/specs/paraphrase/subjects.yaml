# The categories are disjoint, even loosely interpreted. Members are written as used in a sentence.
categories:
  a bird: [a sparrow, an eagle, a parrot, a pigeon, an owl, a penguin, a swan, a flamingo]
  a fish: [a salmon, a trout, a tuna, a cod, a sardine, a herring, a carp, a mackerel]
  an insect: [an ant, a beetle, a wasp, a moth, a mosquito, a butterfly, a grasshopper, a dragonfly]
  a fruit: [a banana, a mango, a peach, a pear, a strawberry, a pineapple, an apricot, a lemon]
  a musical instrument: [a violin, a banjo, a flute, a trumpet, a guitar, a cello, a harp, a clarinet]
  a vehicle: [a truck, a bus, a tractor, a motorcycle, a van, a taxi, a tram, an ambulance]
  a piece of furniture: [a sofa, a chair, a desk, a wardrobe, a bookcase, a stool, a bed]
  an item of clothing: [a shirt, a jacket, a skirt, a sweater, a scarf, a sock, a dress, a raincoat]
  a country: [France, Japan, Brazil, Kenya, Canada, Egypt, Norway, Peru]
  a planet: [Mars, Venus, Jupiter, Saturn, Neptune, Uranus]
  a sport: [tennis, soccer, basketball, hockey, golf, rugby, volleyball, baseball]
  a metal: [nickel, copper, zinc, aluminum, titanium, platinum, tin]
  a drink: [espresso, tea, lemonade, milk, cider, beer, cola]
  a flower: [a tulip, a daisy, a daffodil, an orchid, a lily, a sunflower, a carnation]
  a profession: [nursing, dentistry, plumbing, accounting, engineering, carpentry, journalism]
  a language: [Swahili, Hindi, Urdu, Arabic, Latin, Hebrew, Bengali]
  a part of the body: [an elbow, a knee, an ankle, a shoulder, a thumb, a wrist, a chin]
  a month: [January, April, June, August, October, November, February]
  a shape: [a circle, a rectangle, a hexagon, an oval, an octagon, a rhombus]
  an emotion: [anger, joy, fear, sadness, envy, disgust, jealousy]
  a kitchen appliance: [a toaster, a blender, a dishwasher, a microwave, a fridge, an oven]
  a building: [a castle, a barn, a cathedral, a skyscraper, a cottage, a warehouse]
# `rungs` lists groups of items in ascending order, far enough apart to be undisputed. `up` and
# `down` are [comparative, superlative].
scales:
  - up: [heavier, heaviest]
    down: [lighter, lightest]
    rungs:
      - [an ant, a feather, a paperclip, a bee]
      - [an apple, a spoon, a hamster, a phone]
      - [a cat, a watermelon, a bowling ball, a goose]
      - [a horse, a piano, a cow, a camel]
      - [a bus, a whale, a locomotive, a bulldozer]
  - up: [faster, fastest]
    down: [slower, slowest]
    rungs:
      - [a snail, a slug, an earthworm]
      - [a pedestrian, a rowing boat, a canoe]
      - [a racehorse, a greyhound, a cheetah]
      - [a jet, an airliner]
      - [a space rocket, a meteor]
  - up: [bigger, biggest]
    down: [smaller, smallest]
    rungs:
      - [a pea, a button, a coin, a raisin]
      - [a shoe, a teapot, a football, a pillow]
      - [a car, an elephant, a shed, a rhino]
      - [a stadium, a palace, an airport]
      - [a continent, an ocean, a planet]
  - up: [longer, longest]
    down: [shorter, shortest]
    rungs: [[a minute], [an hour, a day], [a week, a month], [a year, a decade], [a century, a millennium]]
  - up: [hotter, hottest]
    down: [colder, coldest]
    rungs:
      - [liquid nitrogen, dry ice]
      - [snow, a glacier, an icicle]
      - [a warm bath, a summer breeze]
      - [boiling water, a frying pan in use]
      - [lava, molten steel, a bonfire]
  - up: [more expensive, most expensive]
    down: [cheaper, cheapest]
    rungs:
      - [a pencil, an egg, a postage stamp]
      - [a pizza, a haircut, an umbrella]
      - [a laptop, a washing machine, a sofa]
      - [a new car, a new tractor]
      - [a private jet, a skyscraper]
products: [blender, hotel, novel, backpack, restaurant, film, mattress, keyboard, bicycle, concert,
  vacuum cleaner, tent, video game, coffee maker, museum tour, printer, raincoat, camera, yoga class,
  lawn mower, podcast, hair dryer, cruise, desk lamp, cooking course, suitcase, board game, sofa]
reviews:
  positive:
    - ["I love this {product}.", "This {product} is wonderful.", "What an excellent {product}!", "The {product} was fantastic.", "Best {product} I have ever tried."]
    - [I would recommend it to anyone., Worth every penny., It made my day., I could not be happier., It beat all my expectations.]
  negative:
    - ["I hate this {product}.", "This {product} is terrible.", "What an awful {product}!", "The {product} was dreadful.", "Worst {product} I have ever tried."]
    - [I want my money back., A complete waste of money., It ruined my day., I am very disappointed., Stay away from it.]
belongings: [key, wallet, passport, ring, letter, watch, ticket, torch, notebook, charger, map, comb,
  whistle, receipt, necklace, photograph, stapler, compass, recipe, medal, scarf, screwdriver]
places: [drawer, cupboard, basket, suitcase, garage, attic, shed, cellar, car, locker, safe, bucket]
teams:
  billing:
    - I was charged twice for my {product}.
    - The invoice for my {product} shows the wrong amount.
    - There is an extra fee on the bill for my {product}.
  shipping:
    - My {product} has still not been delivered.
    - The parcel with my {product} went to the wrong address.
    - The courier lost my {product}.
  repairs:
    - My {product} broke after a year and needs fixing.
    - I dropped my {product} and would like it mended.
  careers:
    - I would like to apply for a job designing your next {product}.
    - Are you hiring people to work on the {product} line?
devices: [blender, laptop, bicycle, printer, camera, lawn mower, kettle, watch, drone, speaker, heater, sewing machine]
# [more, most, less, least]
traits:
  - [taller, tallest, shorter, shortest]
  - [older, oldest, younger, youngest]
  - [faster, fastest, slower, slowest]
  - [richer, richest, poorer, poorest]
  - [stronger, strongest, weaker, weakest]
weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
contexts:
  sentiment: 'A customer wrote this review: "{review}"'
  recall: "{name} put the {thing} in the {place}."
  routing: 'We received this message: "{message}"'
  ranking: "{one} is {more} than {other}."
  weekday: Today is {day}.
  threshold: >-
    Shipping is free only if the items in an order cost {limit} or more in total. An order for
    {product} parts holds items that cost {prices}.
