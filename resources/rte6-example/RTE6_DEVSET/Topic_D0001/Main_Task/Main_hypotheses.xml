<HYPOTHESES>
  <H h_id="1"><text>Veltra withdrew Somnex.</text></H>
  <H h_id="2"><text>Patients sued Veltra.</text></H>
  <H h_id="3"><text>Regulators prescribed Somnex.</text></H>
</HYPOTHESES>
