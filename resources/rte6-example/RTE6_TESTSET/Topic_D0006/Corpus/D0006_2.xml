<DOC doc_id="D0006_2" type="story">
  <HEADLINE>Museum plans show</HEADLINE>
  <TEXT>
    <S s_id="1">Divers discovered the wreck in July.</S>
    <S s_id="2">The museum displayed its bell.</S>
    <S s_id="3">Historians dated the ship to 1640.</S>
    <S s_id="4">Schools booked visits.</S>
  </TEXT>
</DOC>
