<HYPOTHESES>
  <H h_id="7"><text>Divers discovered a wreck.</text></H>
  <H h_id="8"><text>The museum displayed a bell.</text></H>
  <H h_id="9"><text>Historians carried wool.</text></H>
</HYPOTHESES>
