<DOC doc_id="D0004_2" type="story">
  <HEADLINE>Owner fined</HEADLINE>
  <TEXT>
    <S s_id="1">The boiler exploded shortly before midnight.</S>
    <S s_id="2">A court fined the owner.</S>
    <S s_id="3">Workers returned in August.</S>
    <S s_id="4">The owner closed a warehouse.</S>
  </TEXT>
</DOC>
