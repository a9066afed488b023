"""CoNLL F1 under each rule set, with the starter KB and no titles."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from benchmarks.responses import bare_tokens, conll, gain, print_row, tallies
from sanaphor import Document, Sanaphor
from sanaphor.document import Action
from sanaphor.evaluation.coreference import pooled
from sanaphor.ingest.starter import open_starter
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.reasoning.engine import apply_rules
from sanaphor.reasoning.rules import RULE_SETS, load_rules
from training.data import choosing_documents, documents


def tasks(name: str) -> dict[str, tuple[list[Document], list[Document]]]:
    """Return each task's key and input: bare tokens, raw text, or another resolver's clusters."""
    if name == "wikicoref":
        key = list(documents("wikicoref/key.conll"))
        others = {f"{n}.conll": (key, list(documents(f"wikicoref/{n}.conll"))) for n in ("dcoref", "scoref")}
        return {"Our model": (key, list(map(bare_tokens, key))), **others}
    keys = {"dev": list(documents("gum/ontogum/dev/*"))} if name == "ontogum" else choosing_documents()
    return {
        f"OntoGUM {part}, {form}": (key, list(map(strip, key)))
        for part, key in keys.items()
        for form, strip in (
            ("tokens and speakers", bare_tokens),
            ("raw text", lambda d: Document(d.text, id=d.id)),
        )
    }


def rule_sets(corpus: str, names: Iterable[str], model: Path | None) -> None:
    print_row("Input", "Rules", "MUC", "B³", "CEAF-e", "BLANC", "CoNLL", "Gain on the first")
    for task, (key, inputs) in tasks(corpus).items():
        first = None
        for rules in names:
            with Sanaphor(rules=rules, model=model) as nlp:
                pairs = zip(nlp.annotate_many(inputs), inputs, strict=True)
                # Tokens of our own differ from the key's, so such mentions are compared by offset.
                counted = tallies(key, (r if given.tokens else replace(r, tokens=()) for r, given in pairs))
            scores, first = pooled(counted), first or counted
            metrics = (f"{score.f1:.2f}" for score in (scores.muc, scores.bcub, scores.ceafe, scores.blanc))
            print_row(task, f"`{rules}`", *metrics, conll(counted), gain(first, counted))


def stages(corpus: str, model: Path | None) -> None:
    print_row("Input", "With known names", "And split and attach", "And merge")
    kb, rule_set = LocalKB(open_starter()), load_rules("default")
    pipeline = Pipeline(Settings(model=model), kb)
    for task, (key, inputs) in tasks(corpus).items():
        if not inputs[0].tokens:
            continue
        prepared, cells = list(map(pipeline.prepare, inputs)), []
        for phases in ((), (Action.SPLIT, Action.ATTACH), tuple(Action)):
            rules = replace(rule_set, rules=tuple(rule for rule in rule_set.rules if rule.action in phases))
            results = (apply_rules(document, rules, kb.statements) for document in prepared)
            cells.append(f"{pooled(tallies(key, results)).conll:.2f}")
        print_row(task, *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=("wikicoref", "ontogum", "choosing"))
    parser.add_argument("--rules", nargs="+", default=RULE_SETS[::-1], choices=RULE_SETS)
    parser.add_argument("--stages", action="store_true", help="add the default's stages one by one")
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    if arguments.stages:
        stages(arguments.corpus, arguments.model)
    else:
        rule_sets(arguments.corpus, arguments.rules, arguments.model)


if __name__ == "__main__":
    main()
