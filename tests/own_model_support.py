"""A fictional court that is twice as severe on theft as the shipped model expects."""

import random

from fiction import judgment, theft

from cptp_core.api import predict
from cptp_core.precedents.library import open_library
from cptp_core.precedents.reading import read_precedent
from cptp_core.settings import load_settings


def fill_library(count):
    chance, readings = random.Random(0), []
    for number in range(1, count + 1):
        facts = theft(yuan=chance.randrange(3000, 25000)).replace(
            "3月9日", f"{1 + number % 5}月{1 + number % 28}日"
        )
        months = round(1.7 * predict(facts, "盗窃罪").total_months * chance.uniform(0.9, 1.1))
        text = judgment(f"犯盗窃罪，判处有期徒刑{months}个月，并处罚金二千元。", facts, number=number)
        readings.append(read_precedent(str(number), text))
    open_library(load_settings()).add(readings)
