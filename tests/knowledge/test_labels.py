import pytest

from sanaphor.analysis.references.inverted_names import with_inverted_names
from sanaphor.analysis.references.persons import with_persons
from sanaphor.knowledge.labels import cluster_labels
from tests.parsed import parsed


@pytest.mark.parametrize(
    ("source", "labels"),
    [
        ("[Roe|1] rose. [Councillor Ann Roe|1] spoke.", ["Ann Roe"]),
        ("[ANN ROE|1] rose. [Ann Roe|1] spoke.", ["Ann Roe"]),
        ("[Mr Tan|1] met [Mrs Tan|2] and [Mr Li|3].", ["Mr Tan", "Mrs Tan", "Li"]),
        ("[G. Tan|1] said that [Mrs Tan|2] had left.", ["G. Tan", "Mrs Tan"]),
        ("[He|1] left. [The cook|1] stayed.", ["The cook"]),
        ("[Dear editor|1], [you|1] are wrong.", ["editor"]),
    ],
)
def test_the_label_is_the_fullest_name_with_a_title_only_where_it_is_needed(source, labels):
    document = with_persons(parsed(source))
    assert cluster_labels(document, document.clusters) == labels


def test_the_label_has_the_first_name_first():
    document = with_persons(with_inverted_names(parsed("Patient: [Alvarez], [Maria]")))
    assert cluster_labels(document, document.clusters) == ["Maria Alvarez"]
