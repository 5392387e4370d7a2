<DOC doc_id="D0003_2" type="story">
  <HEADLINE>Eskdale workers strike</HEADLINE>
  <TEXT>
    <S s_id="1">Workers at the mill went on strike in June.</S>
    <S s_id="2">Tormund Timber bought the mill in April.</S>
    <S s_id="3">The union rejected a pay offer.</S>
    <S s_id="4">A nearby farm sold its cattle.</S>
  </TEXT>
</DOC>
