<DOC doc_id="D0006_1" type="story">
  <HEADLINE>Wreck found off Skerry Head</HEADLINE>
  <TEXT>
    <S s_id="1">Divers searched for a Dutch wreck off Skerry Head.</S>
    <S s_id="2">The discovery delighted historians.</S>
    <S s_id="3">The ship carried wool and tin.</S>
    <S s_id="4">A farmer discovered coins nearby in 1990.</S>
  </TEXT>
</DOC>
