<DOC doc_id="D0005_1" type="story">
  <HEADLINE>Mayor steps down</HEADLINE>
  <TEXT>
    <S s_id="1">Ines Calloway led the city for eight years.</S>
    <S s_id="2">Her resignation surprised the council.</S>
    <S s_id="3">The council elected a new mayor in May.</S>
    <S s_id="4">The treasurer resigned a year earlier.</S>
  </TEXT>
</DOC>
