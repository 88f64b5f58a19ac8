# Problem templates.
#   levels: the first and last difficulty level that uses the template
#   numbers: evaluated in order. Each is a size from words.yaml, a list of options, or a formula
#     over earlier numbers, which keeps differences positive and quotients integral
#   money: the names of the numbers that are prices
#   sums: bare expressions
#   stories: word problems, as [context, question]
- name: addition
  operation: addition
  levels: [1, 4]
  numbers: {a: term, b: term}
  answer: a + b
  sums: ["{a} + {b}", "{a} plus {b}", "the sum of {a} and {b}", "{a} added to {b}"]
- name: subtraction
  operation: subtraction
  levels: [1, 4]
  numbers: {b: term, rest: term, a: b + rest}
  answer: a - b
  sums: ["{a} - {b}", "{a} minus {b}"]
- name: multiplication
  operation: multiplication
  levels: [1, 5]
  numbers: {a: factor, b: multiplier}
  answer: a * b
  sums: ["{a} * {b}", "{a} times {b}", "{a} × {b}", "{a} multiplied by {b}", "the product of {a} and {b}"]
- name: division
  operation: division
  levels: [1, 5]
  numbers: {b: multiplier, each: factor, a: b * each}
  answer: a / b
  sums: ["{a} / {b}", "{a} divided by {b}", "{a} ÷ {b}"]
- name: gaining story
  operation: addition
  levels: [1, 3]
  numbers: {a: term, b: term}
  answer: a + b
  stories:
    - ["{name} has {a} {things} and gets {b} more.", "How many {things} does {name} have now?"]
    - ["There are {a} {things} in the {place}. {name} brings {b} more.", "How many {things} are in the {place} now?"]
    - ["The {place} had {a} {things} in stock, and then {b} more were delivered.", "How many {things} does it have now?"]
- name: combining story
  operation: addition
  levels: [1, 3]
  numbers: {a: term, b: term}
  answer: a + b
  stories:
    - ["{name} has {a} {things} and {friend} has {b} {things}.", "How many {things} do they have in total?"]
    - ["The {place} sold {a} {things} in the morning and {b} {things} in the afternoon.", "How many {things} did it sell in total?"]
    - ["{name} packed {a} {things} on Monday and {b} {things} on Tuesday.", "How many {things} did {name} pack altogether?"]
- name: crowd story
  operation: addition
  levels: [1, 3]
  numbers: {a: term, b: term}
  answer: a + b
  stories:
    - ["There are {a} {people} at the {venue}, and {b} more arrive.", "How many {people} are there now?"]
    - ["At the {venue}, {a} {people} are sitting and {b} {people} are standing.", "How many {people} are there in total?"]
- name: losing story
  operation: subtraction
  levels: [1, 3]
  numbers: {b: term, rest: term, a: b + rest}
  answer: a - b
  stories:
    - ["{name} has {a} {things} and gives {b} of them to {friend}.", "How many {things} does {name} have left?"]
    - ["The {place} had {a} {things} and sold {b} of them.", "How many {things} are left?"]
    - ["There were {a} {people} at the {venue}, and then {b} of them went home.", "How many {people} are still there?"]
- name: equal groups story
  operation: multiplication
  levels: [1, 4]
  numbers: {a: multiplier, b: factor}
  answer: a * b
  stories:
    - ["{name} has {a} {boxes} with {b} {things} in each.", "How many {things} does {name} have in total?"]
    - ["The {place} sells {b} {things} a day.", "How many {things} does it sell in {a} days?"]
    - ["The {venue} has {a} rows of seats, with {b} seats in each row.", "How many seats are there in total?"]
- name: total price
  operation: multiplication
  levels: [1, 3]
  numbers: {a: multiplier, b: factor}
  money: [b]
  unit: dollars
  answer: a * b
  stories:
    - ["{name} buys {a} {things} for {b} each.", "What is the total cost?"]
    - ["Entry to the {venue} costs {b} per person.", "How much do {a} {people} pay in total?"]
- name: money left
  operation: subtraction
  levels: [1, 3]
  numbers: {b: term, rest: term, a: b + rest}
  money: [a, b]
  unit: dollars
  answer: a - b
  stories:
    - ["{name} has {a} and spends {b} on {things}.", "How much money does {name} have left?"]
    - ["The {place} has a budget of {a} and has spent {b}.", "How much of the budget is left?"]
- name: journey
  operation: addition
  levels: [1, 3]
  numbers: {a: term, b: term}
  unit: kilometers
  answer: a + b
  stories:
    - ["A {vehicle} travels {a} kilometers and then another {b} kilometers.", "How many kilometers does it travel in total?"]
- name: sharing story
  operation: division
  levels: [2, 4]
  numbers: {b: multiplier, each: factor, a: b * each}
  answer: a / b
  stories:
    - ["{name} shares {a} {things} equally among {b} {people}.", "How many {things} does each of them get?"]
    - ["The {place} packs {a} {things} into {boxes}, with {b} in each.", "How many {boxes} does it fill?"]
- name: difference story
  operation: comparison
  levels: [2, 4]
  numbers: {b: term, gap: term, a: b + gap}
  answer: a - b
  stories:
    - ["{name} has {a} {things} and {friend} has {b}.", "How many more {things} does {name} have than {friend}?"]
    - ["The {venue} had {b} {people} on Friday and {a} on Saturday.", "How many fewer {people} did it have on Friday than on Saturday?"]
- name: missing part story
  operation: subtraction
  levels: [2, 4]
  numbers: {a: term, gap: term, b: a + gap}
  answer: b - a
  stories:
    - ["{name} has {a} {things} and wants to have {b}.", "How many more {things} does {name} need?"]
    - ["After a delivery of {a} {things}, the {place} has {b} {things}.", "How many did it have before the delivery?"]
- name: larger number
  operation: comparison
  levels: [2, 3]
  numbers: {a: term, gap: [-9, -3, -1, 1, 2, 9, 11], b: a + gap}
  answer: max(a, b)
  sums: ["the larger of {a} and {b}", "the greater of the numbers {a} and {b}"]
- name: doubling
  operation: multiplication
  levels: [2, 3]
  numbers: {a: term}
  answer: a * 2
  stories:
    - ["{name} has {a} {things}. {friend} has twice as many.", "How many {things} does {friend} have?"]
    - ["Last year the {venue} had {a} {people}. This year the number doubled.", "How many {people} did it have this year?"]
- name: sum of three
  operation: chain
  levels: [2, 5]
  numbers: {a: term, b: term, c: term}
  answer: a + b + c
  sums: ["{a} + {b} + {c}", "{a} plus {b} plus {c}", "the sum of {a}, {b} and {c}"]
- name: simple percentage
  operation: percentage
  levels: [2, 3]
  numbers: {a: [10, 50, 25, 20, 75], fifth: factor, b: fifth * 20}
  answer: a / 100 * b
  sums: ["{a} percent of {b}"]
  stories:
    - ["The {place} has {b} {things}, and {a} percent of them are damaged.", "How many {things} are damaged?"]
- name: hours to minutes
  operation: units
  levels: [2, 4]
  numbers: {a: factor}
  unit: minutes
  answer: a * 60
  stories:
    - ["A {vehicle} was in use for {a} hours.", "How many minutes is that?"]
    - ["{name} worked at the {place} for {a} hours.", "How long is that in minutes?"]
- name: meters to centimeters
  operation: units
  levels: [2, 3]
  numbers: {a: factor}
  unit: centimeters
  answer: a * 100
  stories:
    - ["A {strip} is {a} meters long.", "How long is it in centimeters?"]
- name: distance at a speed
  operation: multiplication
  levels: [2, 4]
  numbers: {a: [20, 30, 40, 25, 35, 45, 48, 52, 55, 64], b: multiplier}
  unit: kilometers
  answer: a * b
  stories:
    - ["A {vehicle} travels at {a} kilometers per hour for {b} hours.", "How many kilometers does it cover?"]
- name: area
  operation: multiplication
  levels: [2, 4]
  numbers: {b: multiplier, extra: factor, a: b + extra}
  answer: a * b
  stories:
    - ["A rectangular {ground} is {a} meters long and {b} meters wide.", "What is its area in square meters?"]
- name: gain and loss story
  operation: chain
  levels: [3, 5]
  numbers: {c: term, rest: term, b: term, a: c + rest}
  answer: a + b - c
  stories:
    - ["{name} had {a} {things}, bought {b} more and then gave {c} to {friend}.", "How many {things} does {name} have now?"]
    - ["There were {a} {people} at the {venue}. Then {b} more arrived and {c} left.", "How many {people} are there now?"]
- name: order of operations
  operation: chain
  levels: [3, 5]
  numbers: {a: term, b: factor, c: multiplier}
  answer: a + b * c
  sums: ["{a} + {b} * {c}", "{a} + {b} × {c}", "{a} plus the product of {b} and {c}"]
- name: brackets
  operation: chain
  levels: [3, 5]
  numbers: {b: term, gap: factor, a: b + gap, c: multiplier}
  answer: (a - b) * c
  sums: ["({a} - {b}) * {c}", "({a} - {b}) × {c}", '$({a} - {b}) \times {c}$']
- name: below zero
  operation: subtraction
  levels: [3, 4]
  numbers: {a: term, gap: term, b: a + gap}
  answer: a - b
  sums: ["{a} - {b}", "{a} minus {b}"]
- name: decimal sum
  operation: decimals
  levels: [3, 5]
  numbers: {x: term, y: term, a: x / 10, b: y / 100}
  answer: a + b
  sums: ["{a} + {b}", "the sum of {a} and {b}"]
- name: larger decimal
  operation: comparison
  levels: [3, 4]
  numbers: {whole: factor, x: [2, 3, 5, 8, 9], y: [11, 15, 19, 27, 45, 72, 85, 91], a: whole + x / 10, b: whole + y / 100}
  answer: max(a, b)
  sums: ["the larger of {a} and {b}", "the larger of {b} and {a}"]
- name: change from a purchase
  operation: decimals
  levels: [3, 5]
  numbers: {a: multiplier, cents: term, b: cents / 20, c: (a * b // 50 + 1) * 50}
  money: [b, c]
  unit: dollars
  answer: c - a * b
  stories:
    - ["{name} buys {a} {things} at {b} each and hands over {c}.", "How much change should {name} get?"]
- name: discount
  operation: percentage
  levels: [3, 5]
  numbers: {a: term, b: [10, 20, 25, 15, 30, 35, 40, 12]}
  money: [a]
  unit: dollars
  answer: a - a * b / 100
  stories:
    - ["An order of {things} normally costs {a}, but the {place} takes {b} percent off.", "What is the price after the discount?"]
- name: share as a percentage
  operation: percentage
  levels: [3, 5]
  numbers: {each: factor, parts: [2, 5, 4, 3, 7, 9, 12, 13, 17], a: each * parts, b: each * 20}
  unit: percent
  answer: a / b * 100
  stories:
    - ["Of the {b} {people} at the {venue}, {a} came by train.", "What percentage came by train?"]
- name: average
  operation: chain
  levels: [3, 5]
  numbers: {a: term, b: term, third: term, c: third + (3 - (a + b + third) % 3)}
  answer: (a + b + c) / 3
  sums: ["the mean of {a}, {b} and {c}"]
  stories:
    - ["The {place} sold {a} {things} in May, {b} in June and {c} in July.", "What is the mean number sold per month?"]
- name: perimeter
  operation: chain
  levels: [3, 4]
  numbers: {b: factor, extra: factor, a: b + extra}
  unit: meters
  answer: 2 * (a + b)
  stories:
    - ["A rectangular {ground} is {a} meters long and {b} meters wide.", "What is its perimeter in meters?"]
- name: grams to kilograms
  operation: units
  levels: [3, 5]
  numbers: {a: multiplier, tens: term, b: tens * 10}
  unit: kilograms
  answer: a * b / 1000
  stories:
    - ["{name} ships {a} {boxes} of {things}, each weighing {b} grams.", "What is the total weight in kilograms?"]
- name: hours and minutes
  operation: units
  levels: [3, 5]
  numbers: {a: factor, b: [15, 30, 45, 20, 12, 25, 38, 47, 54]}
  unit: minutes
  answer: a * 60 + b
  stories:
    - ["A {vehicle} was in use for {a} hours and {b} minutes.", "How many minutes is that in total?"]
- name: remainder story
  operation: division
  levels: [3, 5]
  numbers: {size: multiplier, b: size + 5, full: factor, over: [2, 3, 4, 5, 6], a: b * full + over}
  unit: left over
  answer: a % b
  stories:
    - ["{name} packs {a} {things} into {boxes} that hold {b} each, filling as many as possible.", "How many {things} are left over?"]
- name: mixed order
  operation: chain
  levels: [4, 5]
  numbers: {a: multiplier, b: factor, c: multiplier, d: factor}
  money: [b, d]
  unit: dollars
  answer: a * b + c * d
  stories:
    - ["The {place} orders {a} small {boxes} of {things} at {b} each and {c} large {boxes} at {d} each.", "What does the whole order cost?"]
- name: unit rate
  operation: chain
  levels: [4, 5]
  numbers: {each: factor, b: multiplier, a: each * b, more: multiplier, c: b + more}
  answer: a / b * c
  stories:
    - ["A machine packs {a} {things} in {b} minutes.", "At the same rate, how many {things} does it pack in {c} minutes?"]
- name: decimal product
  operation: decimals
  levels: [4, 5]
  numbers: {x: factor, y: multiplier, a: x / 10, b: y / 10}
  answer: a * b
  sums: ["{a} * {b}", "{a} times {b}", '${a} \times {b}$']
- name: rounded quotient
  operation: decimals
  levels: [4, 5]
  numbers: {a: term, b: multiplier}
  answer: a / b
  sums: ["{a} / {b}, rounded to the nearest hundredth", "{a} divided by {b}, to the nearest hundredth"]
- name: rise then fall
  operation: percentage
  levels: [4, 5]
  numbers: {a: term, b: [10, 20, 25, 15, 8, 35], c: [10, 20, 25, 15, 6, 40]}
  money: [a]
  unit: dollars
  answer: a * (100 + b) / 100 * (100 - c) / 100
  stories:
    - ["A shipment of {things} cost {a}. The price rose by {b} percent, and later the new price fell by {c} percent.", "What is the final price, to the nearest cent?"]
- name: long chain
  operation: chain
  levels: [5, 5]
  numbers: {a: factor, b: multiplier, c: factor, d: multiplier, e: term}
  answer: a * b - c * d + e
  sums: ["{a} * {b} - {c} * {d} + {e}", '${a} \times {b} - {c} \times {d} + {e}$']
