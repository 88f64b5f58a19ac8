# Selects the library entries that are used in questions, and gives their tiers and aliases. The
# answers come from the libraries. Each `tiers` list is ordered from well known to obscure.

elements:
  symbol_tiers:
    - H He Li C N O Ne Na Mg Al Si S Cl K Ca Fe Cu Zn Ag Au Hg Pb U
    - Be B F P Ar Ti Cr Mn Co Ni As Br Kr Sn I Xe Ba W Pt Rn Ra Pu
    - Sc V Ga Ge Se Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Cd In Sb Te Cs La Ce Nd Os Ir Tl Bi Po Fr Th
  number_tiers:
    - H He C N O
    - Li Be B F Ne Na Mg Al Si P S Cl Ar K Ca Fe Cu Zn Ag Au Pb U
    - Sc Ti V Cr Mn Co Ni Ga Ge As Se Br Kr Rb Sr Sn I Xe Cs Ba W Pt Hg Rn Ra Pu
  aliases:
    Al: [aluminium]
    Cs: [caesium]
    S: [sulphur]
    W: [wolfram]

countries:
  # Dependencies and territories with a contested statehood or name are excluded.
  tiers:
    - US GB FR DE IT ES JP CN IN BR CA AU RU MX EG GR PT NL SE
    - >-
      AR AT BE CH CL CO CU CZ DK FI HU ID IE IR IS KE KR MA MY NG NO NZ PE PH PK PL RO SA SG TH
      TR UA VN ZA
    - >-
      AE AF AL AM AO AZ BA BD BG BO BY CM CR CY DO DZ EC EE ET GE GH GT HN HR HT IQ JM JO KH KP KW
      KZ LB LK LT LU LV LY MC MN MT NI NP OM PA PY QA RS SI SK SN SV SY TN TZ UG UY UZ VE ZM ZW
    - >-
      AD AG BB BF BH BI BJ BN BS BT BW BZ CF CI CV DJ DM ER FJ GA GD GM GN GQ GW GY KG KI KM KN LA
      LC LI LR LS MD ME MG MH ML MM MR MU MV MW MZ NA NE PG PW RW SB SC SD SL SM SO SR SS ST SZ TD
      TG TJ TL TM TO TT TV VC VU WS YE
  with_article: US GB NL PH AE DO BS CF GM KM MH MV SB SC
  aliases:
    AE: [UAE, Emirates]
    BA: [Bosnia]
    CI: [Ivory Coast]
    CV: [Cabo Verde]
    CZ: [Czech Republic]
    GB: [UK, U.K., Britain, Great Britain, England]
    KP: [DPRK, Democratic People's Republic of Korea, Korea]
    KR: [Republic of Korea, Korea]
    LA: [Lao PDR, Lao]
    MM: [Burma]
    NL: [Holland]
    RU: [Russian Federation]
    SZ: [Swaziland]
    TL: [East Timor]
    TR: [Turkey]
    US: [USA, U.S., U.S.A., United States of America]
    VN: [Viet Nam]
  # The standard reserves a second code for these.
  two_codes: GB

cities:  # from the time zone database, excluding names shared with another large city
  tiers:
    - >-
      Paris London Rome Berlin Madrid Tokyo Moscow Cairo Athens Lisbon Vienna Amsterdam Sydney
      Toronto Shanghai Stockholm Oslo Copenhagen Helsinki Warsaw Budapest Brussels Bangkok
      Istanbul Chicago Los_Angeles Buenos_Aires Sao_Paulo Dublin Prague Seoul Havana Nairobi
      Jakarta Manila Tehran Baghdad Zurich Melbourne Lima
    - >-
      Dubai Kabul Dhaka Sofia Bogota Tallinn Addis_Ababa Accra Zagreb Kolkata Reykjavik Amman
      Pyongyang Beirut Colombo Vilnius Riga Casablanca Kuala_Lumpur Kathmandu Auckland Karachi
      Bucharest Belgrade Riyadh Damascus Kyiv Caracas Johannesburg Minsk Algiers Brisbane Adelaide
      Denver Detroit Winnipeg Edmonton Cancun Tijuana Montevideo Phnom_Penh Sarajevo
    - >-
      Yerevan Luanda Baku Thimphu Gaborone Abidjan Douala Guayaquil Asmara Tbilisi Tegucigalpa
      Port-au-Prince Bishkek Almaty Vientiane Chisinau Bamako Yangon Ulaanbaatar Maputo Windhoek
      Managua Muscat Asuncion Novosibirsk Vladivostok Yekaterinburg Kigali Khartoum Ljubljana
      Bratislava Dakar Mogadishu Dar_es_Salaam Kampala Samarkand Tashkent Lusaka Harare Manaus
      Recife Fortaleza Hobart Antananarivo Vaduz Port_Moresby Ouagadougou
    - >-
      Bujumbura Porto-Novo Bangui Libreville Banjul Conakry Malabo Maseru Podgorica Majuro
      Nouakchott Niamey Paramaribo Juba Mbabane Lome Dushanbe Dili Ashgabat Funafuti Apia Ushuaia
      Jayapura Makassar Pontianak Aqtobe Atyrau Kuching Hermosillo Mazatlan Iqaluit Moncton
      Cuiaba Maceio Punta_Arenas Barnaul Irkutsk Krasnoyarsk Yakutsk Magadan

currencies:
  # The date is fixed so that a run does not depend on the day. Of the currencies in use then,
  # only those already in use at `since` and not listed in `unsettled` are selected.
  date: 2025-01-01
  since: 2010-01-01
  unsettled: BGN CUP CUC HRK ANG SLL ZWL VES CZK HUF RON SYP
  # Countries where another currency circulates beside the official one.
  shared: BT KH LB LR LS NA PA SV TL ZW SO BN BS SZ TV KI CU VE
  units:  # each group lists translations or transliterations of one unit's name
    - [krona, krone, koruna, crown, kroner, kronor, kronur]
    - [rial, riyal]
    - [ruble, rouble]
    - [yuan, renminbi, RMB]
    - [som, sum, soum]
    - [leu, lei]
    - [real, reais]
    - [tugrik, togrog, tugrug]
    - [dinar, denar]
    - [hryvnia, hryvna]
    - [franc, frank]
    - [rupee, rupiah]
  aliases:
    USD: [United States dollar, U.S. dollar, American dollar]
    GBP: [pound sterling, sterling]

languages:
  # Excluded: names that overlap, such as Norwegian and Bokmål, and those with two codes in use.
  tiers:
    - en fr de es it pt ru ja zh
    - ar ko nl sv pl tr hi el fi da cs hu ro th vi uk
    - >-
      af sq hy az eu be bn bg ca et fa ga gl gu is ka kk kn la lt lv ml mn mr mt ne pa sk sl so sw
      ta te ur uz cy eo zu am km lo
    - >-
      ay ba bo br ce co cv dv dz ee fj fo gn gv ha ig iu ks ku kw ky lb ln mg mi my nv oc om ps qu
      rm rw sa sd si sm sn su tg ti tk tt ug wo xh yo
  aliases:
    ar: [Egyptian Arabic, Standard Arabic]
    bn: [Bengali]
    ca: [Valencian]
    dv: [Dhivehi, Maldivian]
    es: [Castilian]
    fa: [Farsi]
    ga: [Gaelic]
    km: [Cambodian]
    ky: [Kirghiz]
    lo: [Laotian]
    pa: [Panjabi]
    pt: [Brazilian Portuguese]
    ro: [Moldovan]
    si: [Sinhalese]
    sl: [Slovene]
    ug: [Uighur]
    zh: [Mandarin, Putonghua]
  # Countries with a single undisputed main language.
  spoken_in: >-
    AL AM AR AT AU BD BG BR CL CN CO CR CU CZ DE DK DO EG ES FR GB GR HN HU IS IT JO JP KH KR KW LT
    MC MN MX NI NL OM PL PT QA RO RU SA SE SI SK SM SV TH TR US UY VE VN

translations:
  tiers:
    - ""
    - fr es de it
    - pt nl sv da id tr pl
    - fi ro hu cs et lv lt hr sq sw eu ca is sk
  aliases:
    Januar: [Jänner]
    Samstag: [Sonnabend]
    Minggu: [Ahad]
    segunda-feira: [segunda]
    terça-feira: [terça]
    quarta-feira: [quarta]
    quinta-feira: [quinta]
    sexta-feira: [sexta]

units:
  # Name in scipy.constants: singular and plural.
  names:
    minute: [minute, minutes]
    hour: [hour, hours]
    day: [day, days]
    week: [week, weeks]
    second: [second, seconds]
    milli: [millimetre, millimetres]
    centi: [centimetre, centimetres]
    metre: [metre, metres]
    kilo: [kilometre, kilometres]
    micron: [micrometre, micrometres]
    inch: [inch, inches]
    foot: [foot, feet]
    yard: [yard, yards]
    mile: [statute mile, statute miles]
    nautical_mile: [nautical mile, nautical miles]
    gram: [gram, grams]
    kilogram: [kilogram, kilograms]
    metric_ton: [metric ton, metric tons]
    ounce: [avoirdupois ounce, avoirdupois ounces]
    pound: [avoirdupois pound, avoirdupois pounds]
    stone: [British stone, British stones]
    grain: [grain, grains]
    troy_ounce: [troy ounce, troy ounces]
    troy_pound: [troy pound, troy pounds]
    short_ton: [US short ton, US short tons]
    long_ton: [British long ton, British long tons]
    gallon_US: [US gallon, US gallons]
    gallon_imp: [imperial gallon, imperial gallons]
    fluid_ounce_US: [US fluid ounce, US fluid ounces]
    fluid_ounce_imp: [imperial fluid ounce, imperial fluid ounces]
    litre: [litre, litres]
    atm: [standard atmosphere, standard atmospheres]
    bar: [bar, bars]
    pascal: [pascal, pascals]
    torr: [torr, torr]
    degree: [degree of arc, degrees of arc]
    arcminute: [arcminute, arcminutes]
    arcsecond: [arcsecond, arcseconds]
  base: second metre kilogram pascal  # SI value 1, so scipy.constants omits them
  tiers:  # smaller/larger
    - >-
      second/minute minute/hour hour/day day/week second/hour centi/metre metre/kilo gram/kilogram
      milli/centi milli/metre inch/foot foot/yard
    - >-
      minute/day second/day hour/week inch/yard foot/mile centi/inch milli/inch kilogram/metric_ton
      ounce/pound centi/kilo kilo/mile
    - >-
      yard/mile centi/foot metre/nautical_mile pound/stone pound/short_ton fluid_ounce_US/gallon_US
      pascal/bar pascal/atm torr/atm arcminute/degree arcsecond/degree arcsecond/arcminute
      minute/week micron/milli gram/pound litre/gallon_US metre/mile centi/yard
    - >-
      second/week inch/mile pound/long_ton grain/pound grain/troy_ounce troy_ounce/troy_pound
      grain/troy_pound fluid_ounce_imp/gallon_imp ounce/stone gram/troy_ounce litre/gallon_imp
      stone/long_ton

prefixes:
  tiers:
    - ""
    - kilo mega giga milli micro centi
    - tera nano pico deci peta
    - hecto exa zetta yotta femto atto zepto yocto

statuses:
  # Excluded: those that RFC 9110 renamed or retired.
  tiers:
    - "404"
    - 200 301 400 401 403 500 503
    - 100 201 202 204 304 307 308 405 408 409 410 429 501 502 504
    - 101 103 203 205 206 207 208 300 303 402 406 407 411 412 415 417 421 423 424 425 426 428 431 451 505 507 508 511

greek:
  tiers:
    - alpha beta gamma
    - delta omega pi sigma theta lamda mu epsilon
    - zeta eta iota kappa rho tau phi chi psi nu xi omicron upsilon
  names: {lamda: lambda}  # Unicode's spelling is not the usual one

ascii:
  signs: "!#$%&*+,:;<=>?@"
