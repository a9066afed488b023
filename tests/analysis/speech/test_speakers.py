"""The model parses these plain texts. What is tested follows from constraints, and not from scores."""

import doctest
from types import SimpleNamespace

import pytest

import sanaphor
from sanaphor.analysis.speech import labels, quotations, speakers, structure
from sanaphor.document import Document, Kind
from tests.marking import cluster_of, find, marked


@pytest.fixture(scope="module")
def annotate(small_pipeline):
    return lambda text: small_pipeline().annotate(Document(text))


@pytest.mark.parametrize(
    "source",
    [
        "[Speaker 1]1: [I]1 will wait.\n[Speaker 2]2: [I]2 will wait for [you]1.",
        "[Ann Lee]1: [Tom]2, can [you]2 take notes?\n[Tom Ray]2: [I]2 can.\n[Bea Cole]3: [I]3 cannot.",
        "BY [MR. HALE]1:\nQ. Where were [you]2?\nA. [I]2 was out.\n[MS. ROSS]3: [I]3 object.\nQ. [I]1 see.",
        "[Clara Voss]1 met [Ian Rudd]2.\n\n[CV]1: Why did [you]2 go?\n\n[IR]2: [I]2 was tired.",
        "[HOST]1: [My]1 name is [Rosa Diaz]1.\n[GUEST]2: [I]2 have heard of [you]1.",
        '[Marta]1: [Jens]2 said, "[I]2 will resign." [I]1 laughed.\n[Paul]3: [I]3 did not.',
        "Hi [Jo]1,\n\n[I]2 paid.\n\n[Mark]2\n\nOn 3 May at 10:02, [Jo Tran]1 wrote:\n> Did [you]2 pay [me]1?",
        "From: [ann@x.org]1\nTo: [Tom Ray]2\nSubject: Keys\n\n[I]1 have [your]2 keys.\n\nBest,\n[Ann]1",
        '[Ann Lee]1 came in. "[You]2 must be [Tom Ray]2," [she]1 said.',
        '"[I]1 will appeal," [her]1 statement said.',
        '[Judy Lam]1 told [Peter Shaw]2, "[You]2 owe [me]1 an apology."',
        "\"[Maya]2 told [me]1, '[I]2 quit,' and left,\" said [Owen]1.",
        '"Are [you]2 off?" asked [Ruth]1.\n"[I]2 am," said [Eli]2.\n'
        '"Can [I]1 come with [you]2?"\n"[I]2 hope so."',
        '[I]1 met [Sara]2 at noon. "[I]2 am sorry," [she]2 said. [I]1 believed [her]2.',
    ],
)
def test_i_is_the_speaker_and_you_the_one_addressed(annotate, source):
    key = marked(source)
    cluster_at = {m.span: n for n, c in enumerate(annotate(key.text).clusters) for m in c.mentions}
    found = [{cluster_at.get(mention.span) for mention in cluster.mentions} for cluster in key.clusters]
    assert all(len(numbers) == 1 and None not in numbers for numbers in found)
    assert len(set.union(*found)) == len(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"It is over," said Ann Lee. "We lost."', ["Ann Lee", "Ann Lee"]),
        ('"It is over," according to Ann Lee.', ["Ann Lee"]),
        ('"When I came," Ann Lee recalled, "it was over."', ["Ann Lee", "Ann Lee"]),
        ('Ann Lee said: "I left." Tom Ray said: "I stayed."', ["Ann Lee", "Tom Ray"]),
        ('Tom Ray asked again. "I cannot,"\nAnn Lee answered.', ["Ann Lee"]),
        ('Ann Lee called it "a waste of public money".', ["Ann Lee"]),
        ('Ann Lee sighed. "I doubt it." Tom Ray laughed. "I do not."', ["Ann Lee", "Tom Ray"]),
        ('"We won," Ann Lee said.\n\n"I am proud of the team."', ["Ann Lee", "Ann Lee"]),
        ('"The plan is dead," a spokesman said.', ["a spokesman"]),
        ('Tom Ray left.\n\n"We are proud of them all" tweeted Ann Lee.', ["Ann Lee"]),
        ("Ann Lee gave the following statement today on the vote:\n\n“We will appeal.”", ["Ann Lee"]),
        ('It was raining.\n\n"I want to go home."', [None]),
    ],
)
def test_a_quotation_has_the_speaker_that_its_tag_or_its_place_gives(annotate, text, expected):
    assert [said.speaker and text[slice(*said.speaker)] for said in annotate(text).speech] == expected


def test_a_role_is_a_description_and_a_name_a_person(annotate):
    document = annotate("INTERVIEWER: When did you join?\nMARIA LOPEZ: I joined in May.")
    role, name = find(document, "INTERVIEWER"), find(document, "MARIA LOPEZ")
    assert (role.kind, role.name) == (Kind.DESCRIPTION, None)
    assert (name.kind, name.name, name.category) == (Kind.NAME, name.span, "person")


@pytest.mark.parametrize("words", ["Well, you know, I left.", "I thank all of you.", "I like you guys."])
def test_a_generic_or_plural_you_is_not_tied_to_the_listener(annotate, words):
    document = annotate(f"Ann Lee: {words}\nTom Ray: I see.")
    assert not [c for c in document.constraints if c.together and document.text[slice(*c.a)] == "you"]


def test_a_quoted_he_is_not_its_speaker(annotate):
    document = annotate('Tom Ray was angry. "I think he lied," Tom Ray said.')
    assert "he" not in [mention.text for mention in cluster_of(document, "I").mentions]


def test_a_given_mention_is_kept_as_it_is_drawn(small_pipeline):
    given = marked("Dear [Mr Holloway,]1\n\n[I]2 thank [you]1.\n\nBest,\n[Clare]2")
    document = small_pipeline().annotate(given)
    assert {m.span for m in document.mentions if m.given} == {m.span for m in given.mentions}
    assert document.quotations[0].speaker is cluster_of(document, "Clare")


def test_many_speakers_make_constraints_in_proportion(annotate):
    def count(voices):
        return len(annotate("".join(f"Speaker {n}: I agree.\n" for n in range(voices))).constraints)

    assert count(45) - count(30) == count(30) - count(15) > 0


@pytest.mark.parametrize("module", [labels, quotations, speakers, structure])
def test_the_examples_in_the_docstrings_run(annotate, module):
    names = {"sanaphor": sanaphor, "nlp": SimpleNamespace(annotate=annotate)}
    failed, attempted = doctest.testmod(module, extraglobs=names)
    assert attempted and not failed


@pytest.mark.parametrize(
    ("greeted", "names"), [("Counsel", []), ("Sir or Madam", []), ("Mr Court", ["Court"]), ("Tom", ["Tom"])]
)
def test_a_role_in_a_greeting_is_no_name(annotate, greeted, names):
    document = annotate(f"Dear {greeted},\n\nYou must pay.\n\nYours,\nAnn Lee")
    assert [m.text.split()[-1] for m in document.mentions if m.name] == [*names, "Lee"]


def test_you_is_not_someone_whom_its_sentence_speaks_of(annotate):
    document = annotate("I have known Aoife for six years. She is diligent, and I recommend her to you.")
    assert [m.text for m in cluster_of(document, "Aoife").mentions] == ["Aoife", "She", "her"]


def test_a_phone_call_shows_who_hides_behind_its_labels(annotate):
    document = annotate("Agent: Hi, this is Monica from Acme. Am I speaking to Mr. Orde?\nCaller: I am he.")
    assert [turn.speaker.label for turn in document.quotations] == ["Monica", "Orde"]
