"""CoNLL F1 under each rule set, with the starter KB and no titles."""

import argparse
import random
import statistics
from dataclasses import replace
from pathlib import Path

from sanaphor import Document, Sanaphor
from sanaphor.evaluation.coreference import score
from sanaphor.evaluation.documents import comparable, score_documents
from sanaphor.reasoning.rules import RULE_SETS
from training.data import choosing_documents, documents

_RESAMPLES = 100


def tasks(name: str) -> dict[str, tuple[list[Document], list[Document]]]:
    """Each task's key, and the input: bare tokens, or another resolver's clusters."""
    if name == "wikicoref":
        key = list(documents("wikicoref/key.conll"))
        others = {
            f"WikiCoref, {n}.conll": (key, list(documents(f"wikicoref/{n}.conll")))
            for n in ("dcoref", "scoref")
        }
        return {"WikiCoref, our model": (key, list(map(bare_tokens, key))), **others}
    keys = {"dev": list(documents("gum/ontogum/dev/*"))} if name == "ontogum" else choosing_documents()
    return {
        f"OntoGUM {part}, {form}": (key, list(map(strip, key)))
        for part, key in keys.items()
        for form, strip in (
            ("tokens and speakers", bare_tokens),
            ("raw text", lambda d: Document(d.text, id=d.id)),
        )
    }


def bare_tokens(document: Document) -> Document:
    """Keep the words, sentences and speakers. Gold tags and trees must not reach the pipeline."""
    tokens = tuple(replace(token, pos="", tag="", head=None, relation="") for token in document.tokens)
    return replace(document, tokens=tokens, clusters=())


def without_singletons(document: Document) -> Document:
    return replace(document, clusters=tuple(c for c in document.clusters if len(c.mentions) > 1))


def interval(key: list[Document], responses: list[Document]) -> str:
    """Of CoNLL F1, from a bootstrap over documents."""
    by_id = {response.id: response for response in responses}
    pairs = [comparable(document, by_id[document.id]) for document in key]
    chance = random.Random(0)
    samples = [score(chance.choices(pairs, k=len(pairs))).conll for _ in range(_RESAMPLES)]
    low, *_, high = statistics.quantiles(samples, n=40)
    return f"{low:.1f} to {high:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=("wikicoref", "ontogum", "choosing"))
    parser.add_argument("--rules", nargs="+", default=RULE_SETS[::-1], choices=RULE_SETS)
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    print("| Input | Rules | MUC | B³ | CEAF-e | BLANC | CoNLL | 95% interval |\n" + "|---" * 8 + "|")
    for name, (key, inputs) in tasks(arguments.corpus).items():
        for rules in arguments.rules:
            with Sanaphor(rules=rules, model=arguments.model) as nlp:
                results = map(without_singletons, nlp.annotate_many(inputs))
                # Tokens of our own differ from the key's, so such mentions are compared by offset.
                responses = [
                    r if given.tokens else replace(r, tokens=())
                    for r, given in zip(results, inputs, strict=True)
                ]
            scores = score_documents(key, responses)
            figures = (scores.muc.f1, scores.bcub.f1, scores.ceafe.f1, scores.blanc.f1, scores.conll)
            cells = (name, f"`{rules}`", *(f"{figure:.2f}" for figure in figures), interval(key, responses))
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
