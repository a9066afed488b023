"""What each default rule does: the scores on the choosing data and the everyday cases without it.

Many rules mend another resolver's clusters, so they are also tried on those of a simple one. It follows each
mention's likeliest antecedent, with no thought for people, speakers or gender.
"""

import runpy
from dataclasses import replace
from types import SimpleNamespace

from benchmarks.everyday import CHECK
from benchmarks.responses import bare_tokens, print_row, tallies
from sanaphor import Document
from sanaphor.analysis.builtin.front_end import BuiltinFrontEnd
from sanaphor.analysis.speech.structure import with_speech
from sanaphor.document import Mention
from sanaphor.evaluation.coreference import pooled
from sanaphor.ingest.starter import open_starter
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.results import with_results
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.reasoning.engine import apply_rules
from sanaphor.reasoning.rules import load_rules
from training.data import choosing_documents


def simply_resolved(document: Document) -> Document:
    reading = BuiltinFrontEnd().read(with_speech(document))
    groups: dict[tuple[int, int], list[Mention]] = {}
    for mention in reading.resolve(reading.document).mentions:
        best, chance = mention.antecedents[0] if mention.antecedents else (None, 0)
        group = groups[best] if chance > 1 - sum(chance for _, chance in mention.antecedents) else []
        group.append(Mention(mention.begin, mention.end, mention.text))
        groups[mention.span] = group
    return document.grouped({id(group): group for group in groups.values() if len(group) > 1}.values())


def main() -> None:
    kb, every_rule = LocalKB(open_starter()), load_rules("default")
    pipeline, check = Pipeline(Settings(), kb), runpy.run_path(str(CHECK))
    key = [document for part in choosing_documents().values() for document in part]
    inputs = [list(map(bare_tokens, key))]
    inputs.append(list(map(simply_resolved, inputs[0])))
    prepared = [[replace(pipeline.prepare(d), word_vectors=None) for d in documents] for documents in inputs]
    cases = [
        line for line in CHECK.with_name("cases.txt").read_text().splitlines() if line[:1] not in ("", "#")
    ]

    def resolved(document: Document, rules) -> Document:
        return apply_rules(document, rules, kb.statements)

    whole = [[resolved(document, every_rule) for document in documents] for documents in prepared]
    prepared_cases: dict[str, Document] = {}
    print_row("Without", "Decisions", "CoNLL F1", "Decisions on given clusters", "CoNLL F1", "Everyday cases")
    for left_out in ("", *(rule.name for rule in every_rule.rules)):
        rules, cells = replace(every_rule, rules=tuple(r for r in every_rule.rules if r.name != left_out)), []
        for documents, results in zip(prepared, whole, strict=True):
            uses = [sum(decision.rule == left_out for decision in result.decisions) for result in results]
            ablated = (
                resolved(d, rules) if used else r for d, r, used in zip(documents, results, uses, strict=True)
            )
            cells += [sum(uses), f"{pooled(tallies(key, ablated)).conll:.2f}"]

        def annotate(text: str, rules=rules) -> Document:
            if text not in prepared_cases:
                prepared_cases[text] = pipeline.prepare(Document(text))
            return with_results(resolved(prepared_cases[text], rules))

        passed = sum(not any(check["faults"](SimpleNamespace(annotate=annotate), case)) for case in cases)
        print_row(left_out.removeprefix("default/") or "Nothing", *cells, passed)


if __name__ == "__main__":
    main()
