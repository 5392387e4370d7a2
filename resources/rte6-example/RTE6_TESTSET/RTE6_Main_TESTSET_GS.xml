<entailment_corpus>
  <TOPIC t_id="D0004">
    <H h_id="1">
      <H_sentence>A boiler exploded.</H_sentence>
      <text doc_id="D0004_1" s_id="2" evaluation="YES">The explosion injured six workers.</text>
      <text doc_id="D0004_2" s_id="1" evaluation="YES">The boiler exploded shortly before midnight.</text>
    </H>
    <H h_id="2">
      <H_sentence>Inspectors closed the plant.</H_sentence>
      <text doc_id="D0004_1" s_id="3" evaluation="YES">Inspectors closed the plant.</text>
    </H>
    <H h_id="3">
      <H_sentence>Workers fined the owner.</H_sentence>
    </H>
  </TOPIC>
  <TOPIC t_id="D0005">
    <H h_id="4">
      <H_sentence>Ines Calloway resigned.</H_sentence>
      <text doc_id="D0005_1" s_id="2" evaluation="YES">Her resignation surprised the council.</text>
      <text doc_id="D0005_2" s_id="2" evaluation="YES">Calloway resigned after the audit.</text>
    </H>
    <H h_id="5">
      <H_sentence>Police arrested the treasurer.</H_sentence>
      <text doc_id="D0005_2" s_id="3" evaluation="YES">Police arrested the treasurer.</text>
    </H>
    <H h_id="6">
      <H_sentence>Auditors arrested the builder.</H_sentence>
    </H>
  </TOPIC>
  <TOPIC t_id="D0006">
    <H h_id="7">
      <H_sentence>Divers discovered a wreck.</H_sentence>
      <text doc_id="D0006_1" s_id="2" evaluation="YES">The discovery delighted historians.</text>
      <text doc_id="D0006_2" s_id="1" evaluation="YES">Divers discovered the wreck in July.</text>
    </H>
    <H h_id="8">
      <H_sentence>The museum displayed a bell.</H_sentence>
      <text doc_id="D0006_2" s_id="2" evaluation="YES">The museum displayed its bell.</text>
    </H>
    <H h_id="9">
      <H_sentence>Historians carried wool.</H_sentence>
    </H>
  </TOPIC>
</entailment_corpus>
