"""Builds the fact tables from library data on first use. selection.yaml selects the entries."""

import calendar
import string
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from http import HTTPStatus
from math import log10
from typing import Any

from babel import Locale
from babel.core import get_global
from babel.numbers import get_territory_currencies

from cxsearch.core.files import load_package_data

MAX_TIER = 4  # the most obscure facts
# Gregorian dates spanning two centuries. The step is chosen to cover every weekday and month.
FIRST_DATE, DATE_STEP, DATE_COUNT = date(1801, 3, 9), timedelta(days=1317), 60

type Names = tuple[str, ...]  # an entity's canonical name, then its aliases


@dataclass(frozen=True, slots=True)
class Fact:
    subject: Names
    value: Names
    tier: int  # from 1 (well known) to MAX_TIER (obscure)
    related_values: Names = ()  # other attributes of the subject, confusable with `value`
    unit: str = ""  # the unit of a numeric `value`


type RelationFact = tuple[str, Fact]  # a relation's name and one of its facts


@cache
def load_fact_tables() -> dict[str, tuple[Fact, ...]]:
    """Return the facts of each relation, sorted by ascending tier."""
    facts_by_relation: dict[str, list[Fact]] = {}
    sources = (
        _generate_element_facts,
        _generate_country_facts,
        _generate_currency_facts,
        _generate_language_facts,
        _generate_calendar_facts,
        _generate_translation_facts,
        _generate_unit_facts,
        _generate_character_and_status_facts,
    )
    for source in sources:
        for relation, fact in source():
            facts_by_relation.setdefault(relation, []).append(fact)
    return {
        name: tuple(sorted(facts, key=lambda f: f.tier))
        for name, facts in facts_by_relation.items()
    }


def _load_selection(name: str) -> Any:
    return load_package_data(__package__, "selection.yaml")[name]


def _format_subject(name: str, **values: str) -> Names:
    return (load_package_data(__package__, "phrases.yaml")["subjects"][name].format(**values),)


def _parse_tiers(tier_lists: Iterable[str]) -> dict[str, int]:
    return {key: tier for tier, keys in enumerate(tier_lists, 1) for key in keys.split()}


def _add_aliases(name: str, section: str, key: str) -> Names:
    return name, *_load_selection(section)["aliases"].get(key, ())


def _generate_element_facts() -> Iterator[RelationFact]:
    import periodictable

    by_symbol = _parse_tiers(_load_selection("elements")["symbol_tiers"])
    by_number = _parse_tiers(_load_selection("elements")["number_tiers"])
    for element in periodictable.elements:
        symbol = element.symbol
        names = _add_aliases(element.name, "elements", symbol)
        yield "element symbol", Fact(names, (symbol,), by_symbol.get(symbol, MAX_TIER))
        yield "atomic number", Fact(names, (str(element.number),), by_number.get(symbol, MAX_TIER))


def _get_country_names(code: str) -> Names:
    name = Locale("en").territories[code].partition(" (")[0].replace("&", "and")
    name = name.replace("St.", "Saint")
    article = "the " * (code in _load_selection("countries")["with_article"].split())
    return tuple(dict.fromkeys((article + name, *_add_aliases(name, "countries", code))))


def _generate_country_facts() -> Iterator[RelationFact]:
    selection = _load_selection("countries")
    other_codes: dict[tuple[str, bool], list[str]] = {}
    for alias, codes in get_global("territory_aliases").items():
        if len(alias) == 3 and len(codes) == 1:
            other_codes.setdefault((codes[0], alias.isdigit()), []).append(alias)
    for code, tier in _parse_tiers(selection["tiers"]).items():
        names = _get_country_names(code)
        letters = other_codes.get((code, False), [])
        related_values = (code, *letters, *names)
        if code not in selection["two_codes"].split():
            yield (
                "two-letter country code",
                Fact(names, (code,), min(tier + 1, MAX_TIER), related_values),
            )
        # CLDR does not distinguish retired codes from current ones, so skip countries with several.
        if len(letters) == 1:
            yield (
                "three-letter country code",
                Fact(names, (*letters,), min(tier + 1, MAX_TIER), related_values),
            )
        if len(digits := other_codes.get((code, True), ())) == 1:
            yield "numeric country code", Fact(names, (*digits,), MAX_TIER)
    cities = _parse_tiers(_load_selection("cities")["tiers"])
    for zone, code in sorted(get_global("zone_territories").items()):
        if (city := zone.rpartition("/")[2]) in cities:
            fact = Fact((city.replace("_", " "),), _get_country_names(code), cities[city])
            yield "country of a city", fact


def _get_currency_names(code: str) -> Names:
    name = Locale("en").currencies[code].replace("&", "and")
    unit = name.split()[-1]
    groups = _load_selection("currencies")["units"]
    spelling = unicodedata.normalize("NFKD", unit).encode("ascii", "ignore").decode().lower()
    units = next((group for group in groups if spelling in group), [unit])
    return f"the {name}", *_add_aliases(name, "currencies", code), *units, code


def _generate_currency_facts() -> Iterator[RelationFact]:
    selection = _load_selection("currencies")
    seen = set()
    for country, tier in _parse_tiers(_load_selection("countries")["tiers"]).items():
        codes = get_territory_currencies(country, selection["date"])
        is_stable = len(codes) == 1 and codes[0] in get_territory_currencies(
            country, selection["since"]
        )
        if not is_stable or codes[0] in selection["unsettled"].split():
            continue
        names = _get_currency_names(codes[0])
        if country not in selection["shared"].split():
            yield "currency of a country", Fact(_get_country_names(country), names, tier)
        if codes[0] not in seen:
            seen.add(codes[0])
            yield "currency code", Fact(names[:2], (codes[0],), min(tier + 1, MAX_TIER))


def _get_language_names(code: str) -> Names:
    return _add_aliases(Locale("en").languages[code], "languages", code)


def _generate_language_facts() -> Iterator[RelationFact]:
    selection = _load_selection("languages")
    for code, tier in _parse_tiers(selection["tiers"]).items():
        yield "language code", Fact(_get_language_names(code), (code,), min(tier + 1, MAX_TIER))
    countries = _parse_tiers(_load_selection("countries")["tiers"])
    for country in selection["spoken_in"].split():
        spoken = get_global("territory_languages")[country].items()
        main = max(
            spoken, key=lambda s: (bool(s[1]["official_status"]), s[1]["population_percent"])
        )
        yield (
            "main language",
            Fact(_get_country_names(country), _get_language_names(main[0]), countries[country]),
        )


def _list_month_and_day_names(language: str) -> list[str]:
    """Return the names in `language` of January to December, then Monday to Sunday."""
    locale = Locale(language)
    months, days = locale.months["stand-alone"]["wide"], locale.days["stand-alone"]["wide"]
    return [*(months[n] for n in range(1, 13)), *(days[n] for n in range(7))]


def _generate_calendar_facts() -> Iterator[RelationFact]:
    words = _list_month_and_day_names("en")
    for number, month in enumerate(words[:12], 1):
        yield "month number", Fact((month,), (str(number),), 1)
        lengths = {calendar.monthrange(year, number)[1] for year in (2023, 2024)}
        if len(lengths) == 1:
            yield "days in a month", Fact((month,), (str(*lengths),), 1)
    for day in (FIRST_DATE + n * DATE_STEP for n in range(DATE_COUNT)):
        date_text = f"{day.day} {words[day.month - 1]} {day.year}"
        yield "weekday of a date", Fact((date_text,), (words[12 + day.weekday()],), MAX_TIER)


def _generate_translation_facts() -> Iterator[RelationFact]:
    english = _list_month_and_day_names("en")
    for code, tier in _parse_tiers(_load_selection("translations")["tiers"]).items():
        language = _get_language_names(code)[0]
        for english_word, translated_word in zip(
            english, _list_month_and_day_names(code), strict=True
        ):
            if translated_word.casefold() == english_word.casefold():
                continue
            subject = _format_subject("translation", word=english_word, language=language)
            names = _add_aliases(translated_word, "translations", translated_word)
            yield "month or weekday in another language", Fact(subject, names, tier)
            subject = _format_subject("foreign", word=translated_word, language=language)
            yield "foreign month or weekday", Fact(subject, (english_word,), tier)


def _generate_unit_facts() -> Iterator[RelationFact]:
    from scipy import constants

    selection = _load_selection("units")
    base, names = selection["base"].split(), selection["names"]
    si_value = {unit: 1 if unit in base else getattr(constants, unit) for unit in names}
    for pair, tier in _parse_tiers(selection["tiers"]).items():
        small, large = pair.split("/")
        subject = _format_subject("conversion", small=names[small][1], large=names[large][0])
        value = f"{si_value[large] / si_value[small]:.10g}"
        yield "unit conversion", Fact(subject, (value,), tier, unit=names[small][1].split()[-1])
    for prefix, tier in _parse_tiers(_load_selection("prefixes")["tiers"]).items():
        power = round(log10(getattr(constants, prefix)))
        yield "SI prefix", Fact((f"10^{power}",), (prefix,), tier)


def _generate_character_and_status_facts() -> Iterator[RelationFact]:
    for code, tier in _parse_tiers(_load_selection("statuses")["tiers"]).items():
        yield "HTTP status", Fact((HTTPStatus(int(code)).phrase,), (code,), tier)
    greek = _parse_tiers(_load_selection("greek")["tiers"])
    letters = sorted((unicodedata.lookup(f"GREEK SMALL LETTER {name}"), name) for name in greek)
    for position, (letter, name) in enumerate(letters, 1):
        names = (_load_selection("greek")["names"].get(name, name), name)
        yield "Greek letter", Fact((letter,), names, greek[name])
        yield "place in the Greek alphabet", Fact(names, (str(position),), greek[name] + 1)
    for letter in string.ascii_letters:
        subject = _format_subject("capital" if letter.isupper() else "small", letter=letter)
        yield "ASCII code", Fact(subject, (str(ord(letter)),), 2 if letter in "Aa" else 3)
    for sign in _load_selection("ascii")["signs"]:
        yield (
            "ASCII code",
            Fact(_format_subject("sign", sign=sign), (str(ord(sign)),), MAX_TIER),
        )
