"""Pages and links, counted in an SQLite file so that a whole dump needs little memory."""

import pickle
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from sanaphor.ingest.learn.link_clues import occurrences
from sanaphor.ingest.learn.page_evidence import EntityType, page_evidence
from sanaphor.ingest.learn.synonyms import Target, family_key, known_redirects, variant_redirects
from sanaphor.ingest.names import is_date, is_useful_name, normalise_name, short_names
from sanaphor.ingest.taxonomy import Taxonomy
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import split_qualifier

_LINKS_READ = 300  # of one entity: more would change its clues' shares very little
_COMMON_NOUN_FACTOR = 3  # times as many links as a name needs, where rare entities are dropped
_SHORT_NAME_LINKS = 5  # the fewest of an entity that a short name is likely to mean
_SHORT_NAME_SENSES = 3
_LONGEST_CHAIN = 16  # of redirects; a loop is dropped for being longer

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE seen (title, checksum, PRIMARY KEY (title, checksum)) WITHOUT ROWID;
    CREATE TABLE pages (title PRIMARY KEY, evidence) WITHOUT ROWID;
    CREATE TABLE ambiguous (title PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE hops (title PRIMARY KEY, target) WITHOUT ROWID;
    CREATE TABLE redirects (title PRIMARY KEY, target) WITHOUT ROWID;
    CREATE TABLE links (title, name, mid_sentence, clues, neighbours);
    CREATE TABLE bold_names (title, name);
    CREATE TABLE names (name, title, count, PRIMARY KEY (name, title)) WITHOUT ROWID;
    CREATE TABLE short_names (name, title, links);
    CREATE TABLE entities (title PRIMARY KEY, links, known, kept, profile);
"""
_RESOLVE = f"""
    WITH RECURSIVE chain (title, target, length) AS (
        SELECT title, target, 1 FROM hops
        UNION ALL
        SELECT chain.title, hops.target, length + 1 FROM chain JOIN hops ON hops.title = chain.target
        WHERE length < {_LONGEST_CHAIN}
    )
    INSERT INTO redirects SELECT title, target FROM chain WHERE target NOT IN (SELECT title FROM hops)
"""
# A family's titles come together, each with the neighbours that follow it after a comma.
_TARGETS = """
    SELECT family(title) AS family, title, count(*),
           2 * sum(mid_sentence AND name = lower(name)) > sum(mid_sentence),
           group_concat(substr(neighbours, nullif(instr(neighbours, 'right_comma '), 0) + 12), '|')
    FROM (SELECT coalesce(target, title) AS title, name, mid_sentence, neighbours
          FROM links LEFT JOIN hops USING (title))
    WHERE title NOT IN (SELECT title FROM ambiguous)
    GROUP BY title ORDER BY family, title
"""
_RESTORE = """
    INSERT OR IGNORE INTO hops SELECT ?1, ?2
    WHERE ?1 NOT IN (SELECT title FROM pages) AND ?1 NOT IN (SELECT title FROM ambiguous)
      AND NOT EXISTS (SELECT 1 FROM hops WHERE title = ?2)
"""
# Each entity's rows come together: its links, its page and its bold names.
_ROWS_BY_ENTITY = """
    SELECT * FROM (
        SELECT coalesce(target, title) AS entity, name, mid_sentence, clues, neighbours, NULL
            FROM links LEFT JOIN redirects USING (title)
        UNION ALL SELECT title, NULL, NULL, NULL, NULL, evidence FROM pages
        UNION ALL SELECT title, name, NULL, NULL, NULL, NULL FROM bold_names
        UNION ALL SELECT target, NULL, NULL, NULL, NULL, NULL FROM redirects
    )
    WHERE entity NOT IN (SELECT title FROM hops) AND entity NOT IN (SELECT title FROM ambiguous)
    ORDER BY entity
"""


@dataclass(slots=True)
class Profile:
    """All that the dumps say of one entity."""

    title: str
    page: EntityType = field(default_factory=EntityType)
    links: int = 0
    lower_case: int = 0
    upper_case: int = 0
    """The links in mid-sentence that are all in lower case, and those that start with a capital."""
    names: Counter[str] = field(default_factory=Counter)
    clues: Counter[str] = field(default_factory=Counter)
    neighbours: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def is_common_noun(self) -> bool:
        # "The election" may link to "United Kingdom general election, 1983", which is still a name.
        rest = split_qualifier(self.title)[0][1:]
        return self.lower_case > self.upper_case and not any(c.isupper() or c.isdigit() for c in rest)


class Tally:
    """The counts of some dumps. Add every page, call `finish`, and then read the results."""

    def __init__(self, file: Path, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._db = sqlite3.connect(file)
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def add_redirect(self, title: str, target: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO hops VALUES (?, ?)", (title, target))

    def add_article(self, article: Article) -> None:
        """Count the article, unless an overlapping dump has given it already."""
        key = article.title, zlib.crc32(article.text.encode())
        if not self._db.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", key).rowcount:
            return
        if article.is_disambiguation:
            self._db.execute("INSERT OR IGNORE INTO ambiguous VALUES (?)", (article.title,))
            return
        subject = page_evidence(article, self._taxonomy)
        self._db.execute("INSERT OR IGNORE INTO pages VALUES (?, ?)", (article.title, pickle.dumps(subject)))
        names = [(article.title, normalise_name(name)) for name in article.bold_names]
        self._db.executemany("INSERT INTO bold_names VALUES (?, ?)", names)
        links = [
            (o.title, o.name, o.mid_sentence, " ".join(o.clues), "|".join(map(" ".join, o.neighbours)))
            for o in occurrences(article, subject, self._taxonomy)
        ]
        self._db.executemany("INSERT INTO links VALUES (?, ?, ?, ?, ?)", links)

    def finish(self, min_links: int) -> None:
        """Fold redirects into their targets, sum up each entity, and keep those with that many links."""
        self._restore_redirects()
        self._db.execute(_RESOLVE)
        for title, rows in groupby(self._db.execute(_ROWS_BY_ENTITY), itemgetter(0)):
            profile = self._profile(title, rows)
            kept = profile.links >= min_links * (_COMMON_NOUN_FACTOR if profile.is_common_noun else 1)
            known = profile.page.coarse is not None
            # An entity that is not kept still teaches the classifiers, if its page gives its type.
            if kept or known:
                row = title, profile.links, known, kept, pickle.dumps(profile)
                self._db.execute("INSERT INTO entities VALUES (?, ?, ?, ?, ?)", row)
            if kept and not is_date(title):
                names = profile.names.items()
                useful = [(n, title, c) for n, c in names if is_useful_name(n, title, c, min_links)]
                self._db.executemany("INSERT INTO names VALUES (?, ?, ?)", useful)
        self._db.commit()

    def add_short_names(self, title: str, links: int, *, is_person: bool) -> None:
        """Record the short names of a kept entity. They depend on its type, so this comes after `finish`."""
        if links >= _SHORT_NAME_LINKS:
            rows = [(name, title, links) for name in short_names(title, is_person)]
            self._db.executemany("INSERT INTO short_names VALUES (?, ?, ?)", rows)

    def short_names(self) -> Iterator[tuple[str, str]]:
        """Yield each short name with its most linked titles, unless a link's text already gives it."""
        query = """
            SELECT title, name FROM (
                SELECT *, row_number() OVER (PARTITION BY name ORDER BY links DESC, title) AS place
                FROM short_names
            ) LEFT JOIN names USING (name, title)
            WHERE place <= ? AND count IS NULL ORDER BY title, name
        """
        return self._db.execute(query, (_SHORT_NAME_SENSES,))

    def count_kept(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM entities WHERE kept").fetchone()[0])

    def profiles(self) -> Iterator[Profile]:
        """Yield the kept entities in the order of their titles."""
        rows = self._db.execute("SELECT profile FROM entities WHERE kept ORDER BY title")
        return (pickle.loads(profile) for (profile,) in rows)

    def training_profiles(self, limit: int) -> Iterator[Profile]:
        """Yield the entities with most links. A page that gives a type counts as five links."""
        query = """
            SELECT profile FROM entities WHERE title IN (
                SELECT title FROM entities ORDER BY links + 5 * known DESC, title LIMIT ?
            ) ORDER BY title
        """
        return (pickle.loads(profile) for (profile,) in self._db.execute(query, (limit,)))

    def redirects(self) -> Iterator[tuple[str, str]]:
        """Yield each title that leads to a kept entity or to a disambiguation page, with where it ends."""
        query = """
            SELECT title, target FROM redirects
            WHERE target IN (SELECT title FROM ambiguous) OR (SELECT kept FROM entities WHERE title = target)
            ORDER BY title
        """
        return self._db.execute(query)

    def ambiguous_titles(self) -> Iterator[str]:
        query = "SELECT title FROM ambiguous WHERE title NOT IN (SELECT title FROM hops) ORDER BY title"
        return (title for (title,) in self._db.execute(query))

    def names(self) -> Iterator[tuple[str, dict[str, int]]]:
        """Yield each name, with how often it stands for each kept entity."""
        rows = self._db.execute("SELECT name, title, count FROM names ORDER BY name, title")
        for name, group in groupby(rows, itemgetter(0)):
            yield name, {title: count for _, title, count in group}

    def is_title_of(self, name: str, title: str) -> bool:
        """Tell whether the name is this title, or that of a redirect to it."""
        query = "SELECT 1 FROM redirects WHERE title = ? AND target = ?"
        return name == title or self._db.execute(query, (name, title)).fetchone() is not None

    def _restore_redirects(self) -> None:
        self._db.create_function("is_known", 1, lambda name: bool(self._taxonomy.instances(name)))
        rows = self._db.execute("SELECT name, title, count(*) FROM links WHERE is_known(name) GROUP BY 1, 2")
        counts = {(name, title): count for name, title, count in rows}
        self._db.executemany(_RESTORE, known_redirects(counts, self._taxonomy))
        self._db.create_function("family", 1, family_key)
        for _, members in groupby(self._db.execute(_TARGETS), itemgetter(0)):
            targets = (
                Target(title, links, is_common_noun, Counter(regions and regions.split("|")))
                for _, title, links, is_common_noun, regions in members
            )
            self._db.executemany(_RESTORE, variant_redirects(targets, self._taxonomy))

    def _profile(self, title: str, rows: Iterator[tuple[Any, ...]]) -> Profile:
        profile = Profile(title)
        for _, name, mid_sentence, clues, neighbours, evidence in rows:
            if evidence:
                profile.page = pickle.loads(evidence)
            if name:
                profile.names[name] += 1
            if clues is None:
                continue
            profile.links += 1
            if mid_sentence:
                profile.lower_case += name.islower()
                profile.upper_case += name[:1].isupper()
            if profile.links <= _LINKS_READ:
                profile.clues.update(clues.split(" "))
                for neighbour in filter(None, neighbours.split("|")):
                    joiner, _, other = neighbour.partition(" ")
                    profile.neighbours[joiner, other] += 1
        return profile
