from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.errors import DeskhandError
from assistant.language.dates import parse_date


@given(st.dates(date(1900, 1, 1), date(2200, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y/%m/%d"]))
def test_a_clear_date_is_read_exactly(day, form):
    assert parse_date(day.strftime(form)) == day


@pytest.mark.parametrize("text", ["the 23rd of May 2027", "23/05/2027", "5/23/2027", "23.5.2027", "MAY 23 2027"])
def test_spellings_of_one_day(text):
    assert parse_date(text) == date(2027, 5, 23)


@pytest.mark.parametrize(
    ("text", "cause"), [("03/04/2027", "4 March 2027 or 3 April 2027"), ("31 June 2027", "not a date")]
)
def test_an_unclear_date_is_refused(text, cause):
    with pytest.raises(DeskhandError, match=cause):
        parse_date(text)
