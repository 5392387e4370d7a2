<DOC doc_id="D0001_2" type="story">
  <HEADLINE>Patients turn to the courts</HEADLINE>
  <TEXT>
    <S s_id="1">Patients sued Veltra in March.</S>
    <S s_id="2">The company withdrew Somnex after a study found liver damage.</S>
    <S s_id="3">Doctors prescribed the pill for ten years.</S>
    <S s_id="4">Veltra hired new lawyers.</S>
  </TEXT>
</DOC>
