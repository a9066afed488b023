"""B³ of identities: on ECB+'s topics, on namesakes, and between two orders of the same documents.

The baseline joins the clusters that have the same link, or else the same label. Each topic, and each
collection of namesakes, is a store of its own, and the names of all of them are pooled.
"""

import argparse
import random

from training.identities.gold import Collection, biographies, ecb_topics, namesakes
from training.identities.scoring import annotated, b_cubed, score, stored, without_links


def agreement(collections: list[Collection]) -> str:
    """Score one order's identities against a shuffled order's, over every cluster that has an identity."""
    chance, pairs = random.Random(0), []
    for number, collection in enumerate(collections):
        documents = collection.documents
        one, other = stored(documents), stored(chance.sample(documents, len(documents)))
        for iri in (str(document.iri) for document in documents):
            theirs = other.in_document(iri)
            pairs += [((number, ours), (number, theirs[span])) for span, ours in one.in_document(iri).items()]
    return str(b_cubed(pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=("ecb", "namesakes"))
    parser.add_argument("--train", action="store_true", help="score the part that the scorer learned from")
    arguments = parser.parse_args()
    if arguments.set == "ecb":
        collections = annotated(ecb_topics("Train" if arguments.train else "Dev"))
    else:
        collections = annotated(namesakes(biographies("train" if arguments.train else "report")))
    documents = [document for collection in collections for document in collection.documents]
    names = sum(len(collection.gold) for collection in collections)
    print(f"{names:,} names in {len(documents):,} documents, in {len(collections)} stores\n")
    print("| Links | Baseline | Identities |\n|---|---|---|")
    for links, these in (("The linker's", collections), ("None", list(map(without_links, collections)))):
        ours = score(these, [stored(collection.documents) for collection in these])
        print(f"| {links} | {score(these, [None] * len(these))} | {ours} |", flush=True)
    print(f"\nAnother order, in the same stores: {agreement(collections)}")
    print(f"Another order, all in one store: {agreement([Collection(documents, {})])}")


if __name__ == "__main__":
    main()
