<topic id="D0004">
  <H h_id="1">
    <CANDIDATE doc_id="D0004_1" s_id="1"/>
    <CANDIDATE doc_id="D0004_1" s_id="2"/>
    <CANDIDATE doc_id="D0004_1" s_id="3"/>
    <CANDIDATE doc_id="D0004_1" s_id="4"/>
    <CANDIDATE doc_id="D0004_2" s_id="1"/>
    <CANDIDATE doc_id="D0004_2" s_id="2"/>
    <CANDIDATE doc_id="D0004_2" s_id="3"/>
    <CANDIDATE doc_id="D0004_2" s_id="4"/>
  </H>
  <H h_id="2">
    <CANDIDATE doc_id="D0004_1" s_id="1"/>
    <CANDIDATE doc_id="D0004_1" s_id="2"/>
    <CANDIDATE doc_id="D0004_1" s_id="3"/>
    <CANDIDATE doc_id="D0004_1" s_id="4"/>
    <CANDIDATE doc_id="D0004_2" s_id="1"/>
    <CANDIDATE doc_id="D0004_2" s_id="2"/>
    <CANDIDATE doc_id="D0004_2" s_id="3"/>
    <CANDIDATE doc_id="D0004_2" s_id="4"/>
  </H>
  <H h_id="3">
    <CANDIDATE doc_id="D0004_1" s_id="1"/>
    <CANDIDATE doc_id="D0004_1" s_id="2"/>
    <CANDIDATE doc_id="D0004_1" s_id="3"/>
    <CANDIDATE doc_id="D0004_1" s_id="4"/>
    <CANDIDATE doc_id="D0004_2" s_id="1"/>
    <CANDIDATE doc_id="D0004_2" s_id="2"/>
    <CANDIDATE doc_id="D0004_2" s_id="3"/>
    <CANDIDATE doc_id="D0004_2" s_id="4"/>
  </H>
</topic>
