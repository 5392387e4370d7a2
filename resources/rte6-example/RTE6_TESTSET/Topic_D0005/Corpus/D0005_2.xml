<DOC doc_id="D0005_2" type="story">
  <HEADLINE>Bridge contract examined</HEADLINE>
  <TEXT>
    <S s_id="1">Auditors examined a bridge contract.</S>
    <S s_id="2">Calloway resigned after the audit.</S>
    <S s_id="3">Police arrested the treasurer.</S>
    <S s_id="4">The builder denied any fraud.</S>
  </TEXT>
</DOC>
