<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
  <identifier>SBC-2024-0292</identifier>
  <sender>alerts@sawbackcounty.example</sender>
  <sent>2024-07-18T16:20:00-06:00</sent>
  <status>Actual</status>
  <msgType>Update</msgType>
  <scope>Public</scope>
  <code>IPAWSv1.0</code>
  <references>alerts@sawbackcounty.example,SBC-2024-0291,2024-07-18T15:05:00-06:00</references>
  <info>
    <language>en-US</language>
    <category>Safety</category>
    <event>Evacuation Immediate</event>
    <responseType>Evacuate</responseType>
    <urgency>Immediate</urgency>
    <severity>Extreme</severity>
    <certainty>Observed</certainty>
    <eventCode><valueName>SAME</valueName><value>EVI</value></eventCode>
    <effective>2024-07-18T16:20:00-06:00</effective>
    <expires>2024-07-19T06:00:00-06:00</expires>
    <senderName>Sawback County Emergency Management</senderName>
    <headline>Flood evacuation expanded to Mill Street</headline>
    <description>The flood evacuation order now covers all homes on Mill Street as well as Creekside RV Park.</description>
    <instruction>The Post Office is no longer the gathering point. Flood evacuees should go to the Piñon Gap Library.</instruction>
    <area><areaDesc>Creekside RV Park and Mill Street, Piñon Gap</areaDesc></area>
  </info>
</alert>
