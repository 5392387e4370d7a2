<HYPOTHESES>
  <H h_id="4"><text>Ines Calloway resigned.</text></H>
  <H h_id="5"><text>Police arrested the treasurer.</text></H>
  <H h_id="6"><text>Auditors arrested the builder.</text></H>
</HYPOTHESES>
