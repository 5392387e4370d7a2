<topic id="D0006">
  <H h_id="7">
    <CANDIDATE doc_id="D0006_1" s_id="1"/>
    <CANDIDATE doc_id="D0006_1" s_id="2"/>
    <CANDIDATE doc_id="D0006_1" s_id="3"/>
    <CANDIDATE doc_id="D0006_1" s_id="4"/>
    <CANDIDATE doc_id="D0006_2" s_id="2"/>
    <CANDIDATE doc_id="D0006_2" s_id="3"/>
    <CANDIDATE doc_id="D0006_2" s_id="4"/>
  </H>
  <H h_id="8">
    <CANDIDATE doc_id="D0006_1" s_id="1"/>
    <CANDIDATE doc_id="D0006_1" s_id="2"/>
    <CANDIDATE doc_id="D0006_1" s_id="3"/>
    <CANDIDATE doc_id="D0006_1" s_id="4"/>
    <CANDIDATE doc_id="D0006_2" s_id="1"/>
    <CANDIDATE doc_id="D0006_2" s_id="2"/>
    <CANDIDATE doc_id="D0006_2" s_id="3"/>
    <CANDIDATE doc_id="D0006_2" s_id="4"/>
  </H>
  <H h_id="9">
    <CANDIDATE doc_id="D0006_1" s_id="1"/>
    <CANDIDATE doc_id="D0006_1" s_id="2"/>
    <CANDIDATE doc_id="D0006_1" s_id="3"/>
    <CANDIDATE doc_id="D0006_1" s_id="4"/>
    <CANDIDATE doc_id="D0006_2" s_id="1"/>
    <CANDIDATE doc_id="D0006_2" s_id="2"/>
    <CANDIDATE doc_id="D0006_2" s_id="3"/>
    <CANDIDATE doc_id="D0006_2" s_id="4"/>
  </H>
</topic>
