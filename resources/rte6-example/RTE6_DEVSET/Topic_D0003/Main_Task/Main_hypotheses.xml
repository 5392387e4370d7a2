<HYPOTHESES>
  <H h_id="7"><text>Norland Paper sold a mill.</text></H>
  <H h_id="8"><text>Tormund Timber bought a mill.</text></H>
  <H h_id="9"><text>The union sold the mill.</text></H>
</HYPOTHESES>
