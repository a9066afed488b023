# The subset heuristic: "Aspen" beside "Aspen Airways" is a short form, whatever its own link or type says.
INSERT { ?m sana:shortForm true }
WHERE {
  { SELECT DISTINCT ?cluster ?part {
      { SELECT DISTINCT ?cluster ?part { ?m sana:ownLink|sana:ownType ?any ; sana:inCluster ?cluster ; sana:words ?part } }
      { SELECT DISTINCT ?cluster ?whole { ?m sana:words ?whole ; sana:inCluster ?cluster } }
      FILTER (sana:isPartOf(?part, ?whole))
  } }
  ?m sana:words ?part ; sana:inCluster ?cluster
} ;

# The first mention of each link and of each type speaks for it in its cluster.
INSERT { ?first sana:standsForEntity ?entity }
WHERE {
  SELECT ?entity (MIN(?m) AS ?first) {
    ?m sana:ownLink ?entity ; sana:inCluster ?cluster FILTER NOT EXISTS { ?m sana:shortForm true }
  } GROUP BY ?cluster ?entity
} ;

INSERT { ?first sana:standsForType ?type }
WHERE {
  SELECT ?type (MIN(?m) AS ?first) {
    ?m sana:ownType ?type ; sana:inCluster ?cluster FILTER NOT EXISTS { ?m sana:shortForm true }
  } GROUP BY ?cluster ?type
}
