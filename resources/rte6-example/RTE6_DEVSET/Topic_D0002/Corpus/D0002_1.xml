<DOC doc_id="D0002_1" type="story">
  <HEADLINE>Ferry sinks near Port Alder</HEADLINE>
  <TEXT>
    <S s_id="1">The ferry Marlin left Port Alder at dawn.</S>
    <S s_id="2">The sinking shocked the town.</S>
    <S s_id="3">Fishermen rescued forty passengers.</S>
    <S s_id="4">A barge sank in the same strait in May.</S>
  </TEXT>
</DOC>
