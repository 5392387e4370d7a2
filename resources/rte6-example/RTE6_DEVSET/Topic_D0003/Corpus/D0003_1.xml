<DOC doc_id="D0003_1" type="story">
  <HEADLINE>Mill changes hands</HEADLINE>
  <TEXT>
    <S s_id="1">Norland Paper owned a mill in Eskdale.</S>
    <S s_id="2">The sale raised nine million dollars.</S>
    <S s_id="3">The buyer was Tormund Timber.</S>
    <S s_id="4">Workers feared for their jobs.</S>
  </TEXT>
</DOC>
