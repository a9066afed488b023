# The first mention of each confident link speaks for it in its cluster.
# Needs sana:ownLink
INSERT { ?first sana:standsForEntity ?entity }
WHERE {
  SELECT ?entity (MIN(?m) AS ?first) {
    ?m sana:ownLink ?entity ; sana:ownConfidence ?confidence ; sana:inCluster ?cluster
    FILTER (?confidence >= 0.8)
  } GROUP BY ?cluster ?entity
}
