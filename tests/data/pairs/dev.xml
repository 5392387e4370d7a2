<?xml version="1.0" encoding="UTF-8"?>
<entailment-corpus>
  <pair id="1" entailment="YES">
    <t>The firm makes a drug. The withdrawal hurt its shares.</t>
    <h>The firm withdrew the drug.</h>
  </pair>
  <pair id="2" entailment="NO">
    <t>The bank owns a mill. A farmer sold a tractor.</t>
    <h>The bank sold the mill.</h>
  </pair>
  <pair id="3" entailment="YES">
    <t>The minister said that she resigned.</t>
    <h>The minister resigned.</h>
  </pair>
  <pair id="4" entailment="NO">
    <t>The mayor spoke after the resignation of the judge.</t>
    <h>The mayor resigned.</h>
  </pair>
  <pair id="5" entailment="YES">
    <t>The mine was bought by a farmer.</t>
    <h>A farmer bought the mine.</h>
  </pair>
  <pair id="6" entailment="NO">
    <t>The dog chased the cat.</t>
    <h>The cat chased the dog.</h>
  </pair>
</entailment-corpus>
