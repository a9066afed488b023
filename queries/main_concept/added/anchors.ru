# Mark the mentions that are all but sure, so that the others can be judged by their company.
# A name or a phrase that is one of the concept's names, or a name linked to it.
INSERT { ?m sana:anchor "name" } WHERE {
  { ?result sana:field sana:nameVariant LATERAL { ?result sana:test "equal, case aside" }
    LATERAL { ?string sana:passes ?result }
    LATERAL { { ?m sana:span ?string } UNION { ?m sana:nameString ?string } } }
  UNION { ?m sana:linked "to it" }
} ;
# "The college", where the concept is a college.
INSERT { ?m sana:anchor "type" } WHERE {
  VALUES ?field { sana:inferredType sana:entityType sana:title }
  LATERAL { ?result sana:field ?field LATERAL { ?result sana:test "ends it" } }
  LATERAL { ?string sana:passes ?result }
  LATERAL { ?m sana:span ?string LATERAL { ?m sana:opening ?opening ; sana:sort "noun" } }
  FILTER (?opening IN ("the", "this"))
} ;
# What each cluster is made of.
INSERT { ?cluster sana:size ?size ; sana:anchors ?anchors ; sana:otherNames ?others ; sana:nouns ?nouns } WHERE {
  SELECT ?cluster (COUNT(*) AS ?size) (SUM(IF(?isAnchor, 1, 0)) AS ?anchors)
         (SUM(IF(!?isAnchor && ?sort = "name", 1, 0)) AS ?others)
         (SUM(IF(!?isAnchor && ?sort = "noun", 1, 0)) AS ?nouns) {
    ?m sana:inCluster ?cluster
    LATERAL { ?m sana:sort ?sort }
    BIND (EXISTS { ?m sana:anchor ?any } AS ?isAnchor)
  } GROUP BY ?cluster
}
