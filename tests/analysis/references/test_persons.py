import pytest

from sanaphor.analysis.references.persons import with_persons
from tests.parsed import parsed


def persons(source):
    return [" or ".join(mention.persons) for mention in with_persons(parsed(source)).mentions]


def test_every_form_of_a_name_means_its_fullest():
    assert set(persons("[Tull] met us. [Robert Tull] sang, [Bob] ate, [Mr Tull] and [R. Tull] left.")) == {
        "Robert Tull"
    }


def test_a_shared_surname_may_mean_either_unless_its_title_tells():
    found = persons("[Anna Berg] met [Erik Berg]. [Berg] sang, and [Ms Berg] left.")
    assert found[2:] == ["Anna Berg or Erik Berg", "Anna Berg"]


def test_titles_alone_tell_two_people_apart():
    assert len(set(persons("[Mr Tan] met [Mrs Tan]."))) == 2


@pytest.mark.parametrize(
    ("source", "count"),
    [("[Ivo Tull] was the son of [Ivo Tull Sr.]", 2), ("[Ivo Tull Jr.] sang, and then [Ivo Tull] left.", 1)],
)
def test_a_generation_that_is_added_later_means_someone_else(source, count):
    assert len(set(persons(source))) == count


def test_another_name_that_the_text_introduces_is_the_same_person():
    assert set(persons("[Ann Roe], better known as [Vera Lux], sang. [Lux] left.")) == {"Ann Roe"}


def test_offices_and_places_are_nobody():
    assert persons("[The Prime Minister] met [the Claimant] in [Jordan|place].") == ["", "", ""]


@pytest.mark.parametrize(
    "source",
    [
        "[James Orde] left. Then [Mr James] came.",
        "[Paul Simon] left. Then [Simon Paul] came.",
        "[Ivo Tull] left. Then [Ivo Tull II] came.",
        "[G. Tull] said that [Mrs Tull] had left.",
        "[Anna Berg|nsubj] met [Ms Berg|obj].",
    ],
)
def test_names_that_only_look_alike_are_two_people(source):
    assert len(set(persons(source))) == 2


@pytest.mark.parametrize(
    "source",
    [
        "[Xi Jinping] left. Then [Mr Xi] came.",
        "[Viktor Orbán] left. Then [Orbán Viktor] came.",
        "[J. Tull] left. Then [Ms Tull] came.",
        "[Anna Berg] denied it, and [Ms Berg] sued.",
    ],
)
def test_another_order_or_a_title_may_still_be_one_person(source):
    assert len(set(persons(source))) == 1


def test_each_part_of_a_long_name_means_its_bearer():
    assert len(set(persons("[Ana Sofía García López] sang. [García López] bowed. [Ana Sofía] left."))) == 1
