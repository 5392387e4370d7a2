<DOC doc_id="D0004_1" type="story">
  <HEADLINE>Blast at Brayton plant</HEADLINE>
  <TEXT>
    <S s_id="1">A boiler at the Brayton plant had leaked for weeks.</S>
    <S s_id="2">The explosion injured six workers.</S>
    <S s_id="3">Inspectors closed the plant.</S>
    <S s_id="4">A tanker exploded in another county last winter.</S>
  </TEXT>
</DOC>
