<DOC doc_id="D0002_2" type="story">
  <HEADLINE>Captain faces inquiry</HEADLINE>
  <TEXT>
    <S s_id="1">The Marlin sank in a storm.</S>
    <S s_id="2">Police questioned the captain on Friday.</S>
    <S s_id="3">His resignation came a day later.</S>
    <S s_id="4">The harbour master refused to comment.</S>
  </TEXT>
</DOC>
