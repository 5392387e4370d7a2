<?xml version="1.0" encoding="UTF-8"?>
<entailment-corpus>
  <pair id="1" entailment="YES">
    <t>The boiler was old. The explosion destroyed it.</t>
    <h>The boiler exploded.</h>
  </pair>
  <pair id="2" entailment="NO">
    <t>The driver saw the explosion of a tank.</t>
    <h>The driver exploded.</h>
  </pair>
  <pair id="3" entailment="YES">
    <t>The farmer had a horse. The sale paid his debts.</t>
    <h>The farmer sold a horse.</h>
  </pair>
  <pair id="4" entailment="NO">
    <t>The teacher painted a fence.</t>
    <h>The pilot landed a plane.</h>
  </pair>
  <pair id="5" entailment="YES">
    <t>The baker opened a shop. Then he closed it.</t>
    <h>The baker closed the shop.</h>
  </pair>
</entailment-corpus>
