<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
  <identifier>SBC-2024-0291</identifier>
  <sender>alerts@sawbackcounty.example</sender>
  <sent>2024-07-18T15:05:00-06:00</sent>
  <status>Actual</status>
  <msgType>Alert</msgType>
  <scope>Public</scope>
  <code>IPAWSv1.0</code>
  <info>
    <language>en-US</language>
    <category>Safety</category>
    <event>Evacuation Immediate</event>
    <responseType>Evacuate</responseType>
    <urgency>Immediate</urgency>
    <severity>Extreme</severity>
    <certainty>Observed</certainty>
    <eventCode><valueName>SAME</valueName><value>EVI</value></eventCode>
    <effective>2024-07-18T15:05:00-06:00</effective>
    <expires>2024-07-19T06:00:00-06:00</expires>
    <senderName>Sawback County Emergency Management</senderName>
    <headline>Evacuate Creekside RV Park now</headline>
    <description>Creekside RV Park is under an evacuation order because of flash flooding on Tallow Creek.</description>
    <instruction>Go to high ground at the Piñon Gap Post Office.</instruction>
    <area><areaDesc>Creekside RV Park</areaDesc></area>
  </info>
</alert>
