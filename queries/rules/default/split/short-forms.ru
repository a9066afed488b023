# A name is a short form where its cluster has a longer name that holds it: "Foot" beside "Michael Foot".
# Two clusters may shorten different names to the same word.
# Needs two sana:properName
INSERT { ?m sana:shortForm true }
WHERE {
  { SELECT DISTINCT ?cluster ?part {
      { SELECT DISTINCT ?cluster ?part { ?m sana:properName ?part ; sana:inCluster ?cluster } }
      { SELECT DISTINCT ?cluster ?whole { ?m sana:properName ?whole ; sana:inCluster ?cluster } }
      FILTER (sana:isPartOf(?part, ?whole))
  } }
  { SELECT * { ?m sana:properName ?part ; sana:inCluster ?cluster } }
}
