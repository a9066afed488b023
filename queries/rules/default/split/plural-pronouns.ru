# A "they" that the resolver gave to one member of a list just before it means the whole list.
# Needs sana:listedName
# Needs sana:pronoun
# Uses lone descriptions with sana:coordinated
INSERT { ?they sana:meansList ?list }
WHERE {
  { SELECT ?list ?cluster ?sentence {
      ?list sana:listedName ?word
      LATERAL { ?list sana:sentenceNumber ?own }
      LATERAL { ?member sana:sentenceNumber ?own FILTER EXISTS { ?member sana:headWord ?word ; sana:kind sana:Name } }
      FILTER NOT EXISTS { ?member sana:plural true }
      LATERAL { ?member sana:inCluster ?cluster }
      VALUES ?later { 0 1 }
      BIND (?own + ?later AS ?sentence)
  } }
  { SELECT * { ?they sana:pronoun "they" LATERAL { ?they sana:inCluster ?cluster ; sana:sentenceNumber ?sentence } } }
  FILTER (STR(?list) < STR(?they))
}
