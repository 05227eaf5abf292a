<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
  <identifier>SBC-2024-0295</identifier>
  <sender>alerts@sawbackcounty.example</sender>
  <sent>2024-07-18T20:40:00-06:00</sent>
  <status>Actual</status>
  <msgType>Cancel</msgType>
  <scope>Public</scope>
  <code>IPAWSv1.0</code>
  <references>alerts@sawbackcounty.example,SBC-2024-0291,2024-07-18T15:05:00-06:00 alerts@sawbackcounty.example,SBC-2024-0292,2024-07-18T16:20:00-06:00</references>
  <info>
    <language>en-US</language>
    <category>Safety</category>
    <event>Evacuation Immediate</event>
    <responseType>AllClear</responseType>
    <urgency>Past</urgency>
    <severity>Minor</severity>
    <certainty>Observed</certainty>
    <eventCode><valueName>SAME</valueName><value>EVI</value></eventCode>
    <effective>2024-07-18T20:40:00-06:00</effective>
    <expires>2024-07-19T06:00:00-06:00</expires>
    <senderName>Sawback County Emergency Management</senderName>
    <headline>Flood evacuation canceled</headline>
    <description>The flood evacuation order for Mill Street and Creekside RV Park is canceled.</description>
    <instruction>Watch for mud and debris as you return.</instruction>
    <area><areaDesc>Creekside RV Park and Mill Street, Piñon Gap</areaDesc></area>
  </info>
</alert>
