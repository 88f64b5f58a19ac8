# The built-in tools. Each set is always offered in this order, simplest tools first.
#   args, optional: the value kind of each required and optional argument (see kinds.yaml)
#   asks: request templates that supply every required argument
#   extras: sentence templates that supply an optional argument
#   lacking: request templates that omit one argument, which has no default and cannot be looked up
#   result: the returned field, its value kind, and the phrase with which the user refers to it
#   via: request templates in which `arg` must first be retrieved with `tool`
#   catchall: the tool may be a workaround for a request that no tool supports
# `unsupported` lists actions that no tool of any set performs.
# `mentions` lists messages on the tools' subject that require no call.
home:
  tools:
    get_weather:
      does: Get the current weather in a city.
      args: {city: city}
      asks: ["What's the weather in {city} right now?", "Check the current weather in {city}.",
        "Is it raining in {city} at the moment?", "How warm is it outside in {city} just now?",
        "I've just landed in {city}. What is it like outside?"]
      lacking: {city: [What's the weather like in my aunt's town right now?,
        Check the current weather in the city where my friend lives.]}
      result: [humidity_percent, percent, the humidity]
    set_timer:
      does: Start a countdown timer.
      args: {minutes: minutes}
      asks: ["Set a timer for {minutes}.", "Start a countdown of {minutes}.",
        "The bread needs {minutes} in the oven, so start a timer.", "Time {minutes} for me, please.",
        "I'm taking a nap of {minutes}. Put a timer on."]
      lacking: {minutes: [Set a timer., Start a countdown for me.]}
    set_lights:
      does: Switch a room's lights on or off.
      args: {room: room, state: switch}
      asks: ["Turn {state} the lights in {room}.", "Switch the lights {state} in {room}.",
        "I want the lights {state} in {room}.", "In {room}, could you put the lights {state}?"]
    play_music:
      does: Play songs by an artist.
      args: {artist: artist}
      optional: {shuffle: shuffle}
      asks: ["Play some {artist}.", "Put on music by {artist}.", "I'd love to hear {artist} now.",
        "Can you get some songs by {artist} going?"]
      extras: {shuffle: ["Play the songs {shuffle}."]}
      lacking: {artist: [Play some songs by my favourite singer., Put on that band my brother likes.]}
    get_forecast:
      does: Get the forecast for a future day.
      args: {city: city, date: soon}
      asks: ["What's the forecast for {city} on {date}?", "Will it rain in {city} on {date}?",
        "I'm planning a picnic in {city} on {date}. How will the weather be?"]
      lacking: {date: ["What's the forecast for {city} on my birthday?"]}
      result: [rain_chance_percent, percent, the chance of rain]
    set_alarm:
      does: Set an alarm for a time of day.
      args: {time: time}
      catchall: true
      asks: ["Set an alarm for {time}.", "Wake me at {time}.", "I need an alarm to ring at {time}."]
      lacking: {time: [Set an alarm., Wake me in time for my appointment.]}
  unsupported: [Lock the front door., Start the dishwasher., Close the bedroom blinds.,
    Turn on the garden sprinklers., Open the garage door., Start the robot vacuum.,
    Switch the oven off., Turn the heating up.]
  mentions: ["Why does it thunder during storms?", "Who invented the light bulb?",
    "What is the difference between weather and climate?", "How does an egg timer work?",
    "Don't set a timer. Just tell me how many minutes are in an hour.", "What is jazz?"]
shop:
  tools:
    track_order:
      does: Get an order's delivery status.
      args: {order_id: order}
      asks: ["Where is my order {order_id}?", "Track order {order_id}.", "Has order {order_id} shipped?",
        "I'm still waiting for my parcel, order {order_id}. How far has it got?"]
      lacking: {order_id: ["Where is my order?", "Has my parcel shipped yet?"]}
      result: [tracking_code, reference, the tracking code]
    check_stock:
      does: Get how many of a product are in stock.
      args: {product: product}
      asks: ["Is the {product} in stock?", "Check the stock of the {product}.",
        "Do you have the {product} available?", "Has the {product} sold out?"]
      lacking: {product: ["Is the thing I saw in your advert in stock?"]}
      result: [in_stock, figure, how many are in stock]
    cancel_order:
      does: Cancel an order that has not shipped.
      args: {order_id: order}
      asks: ["Cancel order {order_id}.", "I placed order {order_id} by mistake a minute ago. Call it off.",
        "Please cancel my order, number {order_id}."]
      lacking: {order_id: [Cancel my order., I ordered something by mistake. Please cancel it.]}
      via: {arg: order_id, tool: find_order, asks: ["Cancel the latest order placed under {email}.",
        "My email is {email}. Find my latest order and cancel it."]}
    add_to_cart:
      does: Add a product to the cart.
      args: {product: product, quantity: count}
      asks: ["Add the {product} to my cart, quantity {quantity}.",
        "Put {quantity} of the {product} in my basket.",
        "I'll take the {product}, {quantity} of them. Add them to the cart."]
      lacking: {product: ["Add {quantity} of those to my cart."]}
    find_order:
      does: Find a customer's latest order.
      args: {email: email}
      asks: ["Find the latest order placed under {email}.",
        "I've lost my order number. My email is {email}. Can you find it?"]
      result: [order_id, order, the order number]
    return_order:
      does: Start the return of a delivered order.
      args: {order_id: order, reason: fault}
      asks: ["I want to return order {order_id} because {reason}.",
        "Order {order_id} came today and {reason}. Please start sending it back."]
      lacking: {order_id: ["I want to return my order because {reason}."]}
  unsupported: [Delete my customer account., Sign me up for the newsletter., Empty my wish list.,
    Redeem my loyalty points., Change my account password., Delete my saved credit card.]
  mentions: ["What does it mean when a shop says an item is on back order?",
    "My parcel came and all is well, so there is nothing to do.", "What is a barcode?",
    "Why do shops often end their prices in 99?", "What is the difference between retail and wholesale?"]
office:
  tools:
    find_contact:
      does: Find a person's email address.
      args: {name: person}
      asks: ["What is the email address of {name}?", "Look up {name} in my contacts.",
        "How do I reach {name} by email?", "Find the contact details for {name}."]
      lacking: {name: ["What is that new colleague's email address?"]}
      result: [email, email, the address]
    add_task:
      does: Add a task to the to-do list.
      args: {title: chore}
      catchall: true
      asks: ['Add "{title}" to my to-do list.', "Put a task on my list: {title}.",
        "I must {title}. Note it on my to-do list.", "New to-do: {title}."]
      lacking: {title: [Add a task to my list., I have something for my to-do list.]}
    send_email:
      does: Send an email.
      args: {to: email, body: message}
      catchall: true
      asks: ['Email {to} with the message "{body}".', 'Send "{body}" to {to}.',
        'Write to {to} and say exactly this: "{body}".']
      lacking: {to: ['Send an email saying "{body}".']}
      via: {arg: to, tool: find_contact, asks: ['Email {name} with the message "{body}".',
        'Look up {name} and send them "{body}".']}
    create_event:
      does: Add an event to the calendar.
      args: {title: event, date: date, time: time}
      optional: {minutes: minutes}
      asks: ['Put "{title}" in my calendar on {date} at {time}.',
        'Schedule "{title}" for {time} on {date}.', 'On {date} I have "{title}" at {time}. Add it to my calendar.']
      extras: {minutes: ["It lasts {minutes}.", "Block {minutes} for it."]}
      lacking: {date: ['Put "{title}" in my calendar at {time} on my birthday.']}
    list_events:
      does: List the calendar's events on a day.
      args: {date: date}
      asks: ["What is in my calendar on {date}?", "Do I have any meetings on {date}?",
        "Show my schedule for {date}."]
      result: [meeting_room, figure, the number of the meeting room]
    delete_task:
      does: Remove a task from the to-do list.
      args: {title: chore}
      asks: ['Remove "{title}" from my to-do list.', 'I no longer need the task "{title}". Take it off my list.']
  unsupported: [Archive all my old emails., Empty my spam folder., Turn on my out-of-office reply.,
    Rename my project folder., Change my profile picture., Mute all my notifications.]
  mentions: ["What does cc stand for in an email?", "How many days does a leap year have?",
    "Give me one tip for running a good meeting.", "Why do to-do lists help people?",
    "Don't send anything. Just suggest a polite way to end an email."]
travel:
  tools:
    get_flight_status:
      does: Get the status of a flight.
      args: {flight: flight}
      asks: ["Is flight {flight} on time?", "Check the status of flight {flight}.",
        "My mother is on flight {flight}. Has it landed?", "Any delay on flight {flight}?"]
      lacking: {flight: ["Is my flight on time?", "Has my mother's plane landed?"]}
      result: [gate, figure, the gate]
    find_hotels:
      does: Find hotels in a city.
      args: {city: city}
      optional: {max_price: money}
      asks: ["Find hotels in {city}.", "Where could I stay in {city}? Look for hotels.",
        "Show me some hotels in {city}.", "I need a hotel room in {city}. See what there is."]
      extras: {max_price: ["I can pay at most {max_price}.", "Nothing above {max_price}."]}
      lacking: {city: [Find me a hotel., Look for hotels near my conference.]}
      result: [hotels_found, figure, how many hotels were found]
    search_flights:
      does: Search for flights.
      args: {origin: city, destination: city, date: date}
      asks: ["Find flights from {origin} to {destination} on {date}.",
        "I want to fly to {destination} from {origin} on {date}. What is there?",
        "On {date} I need to get to {destination}, leaving from {origin}. Search the flights."]
      lacking: {origin: ["Find flights to {destination} on {date}."],
        destination: ["Find flights from {origin} to my conference on {date}."]}
      result: [lowest_fare_usd, figure, the lowest fare in dollars]
    cancel_booking:
      does: Cancel a travel booking.
      args: {booking_id: booking}
      asks: ["Cancel booking {booking_id}.", "My trip is off. Please cancel the booking {booking_id}."]
      lacking: {booking_id: [Cancel my booking., My trip is off. Please cancel it.]}
      via: {arg: booking_id, tool: find_booking, asks: ["Cancel the booking under the surname {surname}.",
        "My surname is {surname}. Find my booking and cancel it."]}
    book_table:
      does: Reserve a restaurant table for today.
      args: {restaurant: restaurant, guests: count, time: time}
      asks: ["Book a table for {guests} at {restaurant} today at {time}.",
        "There will be {guests} of us at {restaurant} at {time} today. Reserve a table."]
      lacking: {restaurant: ["Book a table for {guests} today at {time}."]}
    find_booking:
      does: Find a travel booking by surname.
      args: {surname: surname}
      asks: ["Find the booking under the surname {surname}.",
        "My surname is {surname} and I've mislaid my booking. Look it up."]
      result: [booking_id, booking, the booking number]
  unsupported: [Order me a taxi., Renew my passport., Buy travel insurance for me.,
    Reserve a hire car for me., Order some towels up to my room., Top up my metro card.]
  mentions: ["What causes jet lag?", "What is the difference between a hotel and a hostel?",
    "Why do planes fly so high?", "What does a la carte mean?", "What is a layover?"]
bank:
  tools:
    get_balance:
      does: Get an account's balance.
      args: {account: account}
      asks: ["What is the balance of my {account} account?", "How much is in my {account} account?",
        "Check my {account} balance.", "Is there any money left in my {account} account?"]
      result: [balance_usd, figure, the balance in dollars]
    freeze_card:
      does: Freeze a bank card.
      args: {last_digits: card}
      asks: ["Freeze my card ending in {last_digits}.", "I lost the card that ends in {last_digits}. Block it.",
        "Someone stole my card, last digits {last_digits}. Please stop it from being used."]
      lacking: {last_digits: [Freeze one of my cards., I lost a card. Please block it.]}
    move_money:
      does: Move dollars between own accounts.
      args: {amount: money, source: account, target: account}
      asks: ["Move {amount} from my {source} account to my {target} account.",
        "Put {amount} into my {target} account, taking it from {source}.",
        "Top up my {target} account with {amount} out of my {source} account."]
      lacking: {amount: ["Move some money from my {source} account to my {target} account."]}
    convert_currency:
      does: Convert an amount at today's rate.
      args: {amount: amount, source: currency, target: currency}
      asks: ["Convert {amount} {source} to {target}.", "How many {target} would I get for {amount} {source} today?",
        "What is {amount} {source} worth in {target} at today's rate?"]
    pay_bill:
      does: Pay dollars to a payee.
      args: {payee_id: payee, amount: money}
      asks: ["Pay {amount} to payee {payee_id}.", "I owe payee {payee_id} {amount}. Please pay the bill."]
      lacking: {amount: ["Pay my bill to payee {payee_id}."]}
      via: {arg: payee_id, tool: find_payee, asks: ["Pay {amount} to {name}.",
        "I owe {name} {amount}. Look them up and pay the bill."]}
    find_payee:
      does: Find a payee's id by name.
      args: {name: company}
      asks: ["What is the payee id of {name}?", "Look up {name} among my payees."]
      result: [payee_id, payee, the id]
  unsupported: [Order me a new chequebook., Raise my credit limit., Change my home address.,
    Buy ten shares of an index fund for me., Open a joint account., Switch me to paperless statements.]
  mentions: ["What is compound interest?", "What is the difference between a debit and a credit card?",
    "I found my card after all, so don't freeze anything.", "Which currency does Japan use?",
    "What does overdraft mean?"]
helpdesk:
  tools:
    get_server_status:
      does: Get the status of a server.
      args: {host: host}
      asks: ["Is the server {host} up?", "Check the status of {host}.", "How is server {host} doing?",
        "Users say that {host} is slow. Take a look at its status."]
      lacking: {host: ["Is my server up?", "Check the status of the server I use."]}
      result: [uptime_days, figure, its uptime in days]
    reset_password:
      does: Reset a user's password.
      args: {username: username}
      asks: ["Reset the password of {username}.", "User {username} forgot their password. Reset it.",
        "I need a password reset for the account {username}."]
      lacking: {username: [Reset a password for me., A colleague forgot her password. Please reset it.]}
    restart_service:
      does: Restart a service on a server.
      args: {host: host, service: service}
      asks: ["Restart {service} on {host}.", "On {host}, {service} has hung. Restart it."]
      lacking: {host: ["Restart {service}."]}
    set_priority:
      does: Set a ticket's priority.
      args: {ticket_id: ticket, priority: priority}
      asks: ["Set the priority of ticket {ticket_id} to {priority}.",
        "Ticket {ticket_id} needs its priority changed to {priority}."]
      lacking: {ticket_id: ["Set my ticket's priority to {priority}."]}
      via: {arg: ticket_id, tool: find_ticket, asks: ['Find the ticket about "{subject}" and set its priority to {priority}.',
        'Change the priority of the "{subject}" ticket to {priority}.']}
    add_tags:
      does: Add tags to a ticket.
      args: {ticket_id: ticket, tags: tags}
      asks: ["Tag ticket {ticket_id} with {tags}.", "Add the tags {tags} to ticket {ticket_id}."]
      lacking: {ticket_id: ["Add the tags {tags} to my ticket."]}
    find_ticket:
      does: Find a ticket by its subject.
      args: {subject: problem}
      asks: ['Find the ticket about "{subject}".', 'Is there a ticket on "{subject}"? Look it up.']
      result: [ticket_id, ticket, the ticket number]
  unsupported: [Install a spreadsheet program on my laptop., Order me a second monitor.,
    Create an account for our new intern., Renew our website's certificate., Wipe my old phone.,
    Add me to the design team's shared drive.]
  mentions: ["What makes a password strong?", "What is a server, in simple words?", "What does DNS stand for?",
    "The server is fine now, so leave it alone.", "Why does restarting a computer often help?"]
