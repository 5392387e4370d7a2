<entailment_corpus>
  <TOPIC t_id="D0001">
    <H h_id="1">
      <H_sentence>Veltra withdrew Somnex.</H_sentence>
      <text doc_id="D0001_1" s_id="2" evaluation="YES">The withdrawal hurt its shares on Monday.</text>
      <text doc_id="D0001_2" s_id="2" evaluation="YES">The company withdrew Somnex after a study found liver damage.</text>
    </H>
    <H h_id="2">
      <H_sentence>Patients sued Veltra.</H_sentence>
      <text doc_id="D0001_2" s_id="1" evaluation="YES">Patients sued Veltra in March.</text>
    </H>
    <H h_id="3">
      <H_sentence>Regulators prescribed Somnex.</H_sentence>
    </H>
  </TOPIC>
  <TOPIC t_id="D0002">
    <H h_id="4">
      <H_sentence>The Marlin sank.</H_sentence>
      <text doc_id="D0002_1" s_id="2" evaluation="YES">The sinking shocked the town.</text>
      <text doc_id="D0002_2" s_id="1" evaluation="YES">The Marlin sank in a storm.</text>
    </H>
    <H h_id="5">
      <H_sentence>The captain resigned.</H_sentence>
      <text doc_id="D0002_2" s_id="3" evaluation="YES">His resignation came a day later.</text>
    </H>
    <H h_id="6">
      <H_sentence>Police rescued passengers.</H_sentence>
    </H>
  </TOPIC>
  <TOPIC t_id="D0003">
    <H h_id="7">
      <H_sentence>Norland Paper sold a mill.</H_sentence>
      <text doc_id="D0003_1" s_id="2" evaluation="YES">The sale raised nine million dollars.</text>
    </H>
    <H h_id="8">
      <H_sentence>Tormund Timber bought a mill.</H_sentence>
      <text doc_id="D0003_1" s_id="3" evaluation="YES">The buyer was Tormund Timber.</text>
      <text doc_id="D0003_2" s_id="2" evaluation="YES">Tormund Timber bought the mill in April.</text>
    </H>
    <H h_id="9">
      <H_sentence>The union sold the mill.</H_sentence>
    </H>
  </TOPIC>
</entailment_corpus>
