<topic id="D0001">
  <H h_id="1">
    <CANDIDATE doc_id="D0001_1" s_id="1"/>
    <CANDIDATE doc_id="D0001_1" s_id="2"/>
    <CANDIDATE doc_id="D0001_1" s_id="3"/>
    <CANDIDATE doc_id="D0001_1" s_id="4"/>
    <CANDIDATE doc_id="D0001_2" s_id="1"/>
    <CANDIDATE doc_id="D0001_2" s_id="2"/>
    <CANDIDATE doc_id="D0001_2" s_id="3"/>
    <CANDIDATE doc_id="D0001_2" s_id="4"/>
  </H>
  <H h_id="2">
    <CANDIDATE doc_id="D0001_1" s_id="1"/>
    <CANDIDATE doc_id="D0001_1" s_id="2"/>
    <CANDIDATE doc_id="D0001_1" s_id="3"/>
    <CANDIDATE doc_id="D0001_1" s_id="4"/>
    <CANDIDATE doc_id="D0001_2" s_id="1"/>
    <CANDIDATE doc_id="D0001_2" s_id="2"/>
    <CANDIDATE doc_id="D0001_2" s_id="3"/>
    <CANDIDATE doc_id="D0001_2" s_id="4"/>
  </H>
  <H h_id="3">
    <CANDIDATE doc_id="D0001_1" s_id="1"/>
    <CANDIDATE doc_id="D0001_1" s_id="2"/>
    <CANDIDATE doc_id="D0001_1" s_id="3"/>
    <CANDIDATE doc_id="D0001_1" s_id="4"/>
    <CANDIDATE doc_id="D0001_2" s_id="1"/>
    <CANDIDATE doc_id="D0001_2" s_id="2"/>
    <CANDIDATE doc_id="D0001_2" s_id="3"/>
    <CANDIDATE doc_id="D0001_2" s_id="4"/>
  </H>
</topic>
