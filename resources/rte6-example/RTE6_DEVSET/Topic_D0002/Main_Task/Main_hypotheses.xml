<HYPOTHESES>
  <H h_id="4"><text>The Marlin sank.</text></H>
  <H h_id="5"><text>The captain resigned.</text></H>
  <H h_id="6"><text>Police rescued passengers.</text></H>
</HYPOTHESES>
