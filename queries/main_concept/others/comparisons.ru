# Compare each string of the profile with each string of a mention, for the four families that read it.
# "College" is included in "Pierce College", which is in the domain of "Los Angeles Pierce College".
# Every test needs a word in common, so only such pairs are formed. A spelling has a space at each end.
INSERT { ?string sana:comparison [ sana:field ?field ; sana:test ?test ; sana:value 1 ] } WHERE {
  SELECT DISTINCT ?string ?field ?test {
    { SELECT DISTINCT ?string ?field ?concept ?mention {
        sana:Main ?field ?own
        LATERAL { ?own sana:profileWord ?word ; sana:spelling ?concept }
        LATERAL { ?string sana:profileWord ?word LATERAL { ?string sana:spelling ?mention } }
    } }
    BIND (LCASE(?concept) AS ?c)
    BIND (LCASE(?mention) AS ?m)
    FILTER (CONTAINS(?c, ?m) || CONTAINS(?m, ?c))
    VALUES (?n ?test) {
      (1 "equal") (2 "equal, case aside") (3 "included") (4 "included, case aside") (5 "domain")
      (6 "domain, case aside") (7 "starts it") (8 "ends it") (9 "starts with it") (10 "ends with it")
    }
    FILTER (?n = 1 && ?concept = ?mention || ?n = 2 && ?c = ?m
         || ?n = 3 && CONTAINS(?mention, ?concept) || ?n = 4 && CONTAINS(?m, ?c)
         || ?n = 5 && CONTAINS(?concept, ?mention) || ?n = 6 && CONTAINS(?c, ?m)
         || ?n = 7 && STRSTARTS(?c, ?m) || ?n = 8 && STRENDS(?c, ?m)
         || ?n = 9 && STRSTARTS(?m, ?c) || ?n = 10 && STRENDS(?m, ?c))
  }
} ;
# The eleventh test is the similarity in WordNet: "school" is near to "college".
INSERT { ?string sana:comparison [ sana:field ?field ; sana:test "WordNet similarity" ; sana:value ?best ] } WHERE {
  SELECT ?string ?field (MAX(sana:wuPalmer(?concept, ?mention)) AS ?best) {
    { SELECT ?field ?concept { sana:Main ?field ?own LATERAL { ?own sana:noun ?concept } } }
    { SELECT ?string ?mention { ?string sana:noun ?mention } }
  } GROUP BY ?string ?field
}
