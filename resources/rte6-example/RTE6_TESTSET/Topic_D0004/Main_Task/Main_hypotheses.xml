<HYPOTHESES>
  <H h_id="1"><text>A boiler exploded.</text></H>
  <H h_id="2"><text>Inspectors closed the plant.</text></H>
  <H h_id="3"><text>Workers fined the owner.</text></H>
</HYPOTHESES>
