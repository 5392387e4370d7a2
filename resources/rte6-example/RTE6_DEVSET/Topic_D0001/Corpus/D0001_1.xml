<DOC doc_id="D0001_1" type="story">
  <HEADLINE>Veltra pulls sleeping pill</HEADLINE>
  <TEXT>
    <S s_id="1">Veltra makes Somnex, a sleeping pill.</S>
    <S s_id="2">The withdrawal hurt its shares on Monday.</S>
    <S s_id="3">Regulators had questioned the safety of Somnex.</S>
    <S s_id="4">A rival withdrew a cough syrup last year.</S>
  </TEXT>
</DOC>
