<topic id="D0002">
  <H h_id="4">
    <CANDIDATE doc_id="D0002_1" s_id="1"/>
    <CANDIDATE doc_id="D0002_1" s_id="2"/>
    <CANDIDATE doc_id="D0002_1" s_id="3"/>
    <CANDIDATE doc_id="D0002_1" s_id="4"/>
    <CANDIDATE doc_id="D0002_2" s_id="1"/>
    <CANDIDATE doc_id="D0002_2" s_id="2"/>
    <CANDIDATE doc_id="D0002_2" s_id="3"/>
    <CANDIDATE doc_id="D0002_2" s_id="4"/>
  </H>
  <H h_id="5">
    <CANDIDATE doc_id="D0002_1" s_id="1"/>
    <CANDIDATE doc_id="D0002_1" s_id="2"/>
    <CANDIDATE doc_id="D0002_1" s_id="3"/>
    <CANDIDATE doc_id="D0002_1" s_id="4"/>
    <CANDIDATE doc_id="D0002_2" s_id="1"/>
    <CANDIDATE doc_id="D0002_2" s_id="2"/>
    <CANDIDATE doc_id="D0002_2" s_id="3"/>
    <CANDIDATE doc_id="D0002_2" s_id="4"/>
  </H>
  <H h_id="6">
    <CANDIDATE doc_id="D0002_1" s_id="1"/>
    <CANDIDATE doc_id="D0002_1" s_id="2"/>
    <CANDIDATE doc_id="D0002_1" s_id="3"/>
    <CANDIDATE doc_id="D0002_1" s_id="4"/>
    <CANDIDATE doc_id="D0002_2" s_id="1"/>
    <CANDIDATE doc_id="D0002_2" s_id="2"/>
    <CANDIDATE doc_id="D0002_2" s_id="3"/>
    <CANDIDATE doc_id="D0002_2" s_id="4"/>
  </H>
</topic>
