# Argument values for user-supplied tools. In a `mask`, each 1 is replaced by a random digit.
banks:
  first: [Amara, Ben, Chloe, Diego, Elif, Farid, Greta, Hana, Ivan, Jonas, Keiko, Leila, Mateo,
    Nadia, Omar, Priya, Rosa, Sven, Tariq, Uma, Vera, Wendell, Yara, Zoe]
  last: [Adler, Brandt, Castillo, Dunne, Eriksen, Fontaine, Gupta, Haddad, Ibarra, Jansen, Kowalski,
    Lindqvist, Moreau, Novak, Okafor, Petrov, Quinn, Rossi, Sato, Tanaka, Varga, Whitlock]
  city: [Oslo, Madrid, Berlin, Dublin, Nairobi, Lima, Toronto, Denver, Osaka, Helsinki, Boston,
    Sydney, Auckland, Chicago, Glasgow, Lagos, Seattle, Amsterdam, Budapest, Santiago, Manila,
    Houston, Stockholm, Barcelona, Melbourne, Vancouver, Tokyo, Paris, Casablanca, Jakarta]
  street: [12 Alder Road, 408 Birch Avenue, 77 Canal Street, 5 Orchard Lane, 230 Harbor Drive,
    19 Mill Way, 61 Juniper Court, 944 Lakeview Boulevard]
  country: [USA, Canada, France, Japan, Brazil, Kenya, Norway, India]
  state: [CA, TX, NY, WA, CO, IL, FL, OR]
  currency: [USD, EUR, GBP, JPY, CAD, CHF]
  language: [English, French, German, Spanish, Japanese]
  topic: [spring catalogue, team offsite, garden lights, quarterly report, winter boots, desk lamp,
    travel adapter, onboarding notes, water filter, budget review, running shoes, coffee grinder]
  sentence: [The parcel arrived damaged, I ordered the wrong size, Please call me back tomorrow,
    The meeting starts an hour later, I no longer need it, The invoice has a typo,
    The screen flickers at start-up, Everything looks good to me]
# The first row whose `words` match the argument's `format`, or else a word of its name, applies.
# `own`: only the user can supply the value, so the target must ask if it is missing.
hints:
  - {words: uuid guid, mask: 11111111-1111-4111-a111-111111111111, own: true}
  - {words: email, text: "{first}.{last}@example.com", lower: true, own: true}
  - {words: phone mobile telephone, mask: "+11111111111", own: true}
  - {words: zip zipcode postal postcode, mask: "11111", own: true}
  - {words: id ids number sku reference ref pnr, mask: "111111", own: true}
  - {words: date-time datetime timestamp, text: "{date}T{time}:00Z"}
  - {words: date day checkin checkout deadline, text: "{date}"}
  - {words: time, text: "{time}"}
  - {words: url uri link website, text: "https://example.com/{last}", lower: true}
  - {words: path file filename, text: "notes/{last}.txt", lower: true}
  - {words: username login handle, text: "{first}_{last}", lower: true, own: true}
  - {words: first firstname given, text: "{first}"}
  - {words: last lastname surname family, text: "{last}"}
  - {words: address address1 street, text: "{street}"}
  - {words: city location origin destination town, text: "{city}"}
  - {words: country, text: "{country}"}
  - {words: state province, text: "{state}"}
  - {words: currency, text: "{currency}"}
  - {words: language, text: "{language}"}
  - {words: message body text content comment note notes reason summary description,
    text: "{sentence}"}
  - {words: query q keyword keywords search term title subject topic label tag tags product item,
    text: "{topic}"}
  - {words: name person contact recipient customer guest passenger author, text: "{first} {last}"}
# Numeric ranges, selected by a word of the argument's name. Bounds in the schema take precedence.
ranges:
  - {words: id ids number, low: 10000, high: 99999}
  - {words: year, low: 2019, high: 2025}
  - {words: amount price total cost, low: 11, high: 49}
