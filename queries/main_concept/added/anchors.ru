# Mark the mentions that are all but sure, so that the others can be judged by their company.
# A name or a phrase that is one of the concept's names, or a name linked to it.
INSERT { ?m sana:anchoredBy "name" } WHERE {
  { ?result sana:field sana:nameVariant LATERAL { ?result sana:test "equal, case aside" }
    LATERAL { ?string sana:comparison ?result }
    LATERAL { { ?m sana:span ?string } UNION { ?m sana:nameString ?string } } }
  UNION { ?m sana:linked "to it" }
} ;
# A definite noun with nothing else to it, which must refer back.
INSERT { ?m sana:bareNoun ?head } WHERE {
  VALUES ?opening { "the" "this" }
  LATERAL { ?m sana:opening ?opening }
  LATERAL { ?m sana:head ?head ; sana:worksAs "noun" }
  FILTER NOT EXISTS { ?m sana:shape ?shape }
} ;
# "The college", where the concept is a college; "the book", where it is a novel.
INSERT { ?m sana:anchoredBy "type" } WHERE {
  ?m sana:bareNoun ?head
  FILTER (EXISTS { ?head sana:subsumes sana:Main } && EXISTS { ?m sana:grammaticalNumber "singular" }
          || EXISTS { ?head sana:comparison ?result LATERAL { ?result sana:test "ends it" } })
} ;
# What each cluster is made of.
INSERT { ?cluster sana:mentionCount ?size ; sana:anchorCount ?anchors ; sana:otherNameCount ?others ; sana:nounCount ?nouns } WHERE {
  SELECT ?cluster (COUNT(*) AS ?size) (SUM(IF(?isAnchor, 1, 0)) AS ?anchors)
         (SUM(IF(!?isAnchor && ?sort = "name", 1, 0)) AS ?others)
         (SUM(IF(!?isAnchor && ?sort = "noun", 1, 0)) AS ?nouns) {
    ?m sana:inCluster ?cluster
    LATERAL { ?m sana:worksAs ?sort }
    BIND (EXISTS { ?m sana:anchoredBy ?any } AS ?isAnchor)
  } GROUP BY ?cluster
}
