<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
  <identifier>SBC-2024-0280</identifier>
  <sender>alerts@sawbackcounty.example</sender>
  <sent>2024-07-16T10:00:00-06:00</sent>
  <status>Exercise</status>
  <msgType>Alert</msgType>
  <scope>Public</scope>
  <code>IPAWSv1.0</code>
  <note>Quarterly dispatcher proficiency drill</note>
  <info>
    <language>en-US</language>
    <category>Safety</category>
    <event>Evacuation Immediate</event>
    <responseType>Evacuate</responseType>
    <urgency>Immediate</urgency>
    <severity>Extreme</severity>
    <certainty>Observed</certainty>
    <eventCode><valueName>SAME</valueName><value>EVI</value></eventCode>
    <effective>2024-07-16T10:00:00-06:00</effective>
    <expires>2024-07-16T12:00:00-06:00</expires>
    <senderName>Sawback County Emergency Management</senderName>
    <headline>Chlorine leak at Larkmoor rail yard</headline>
    <description>A tank car is leaking chlorine gas at the Larkmoor rail yard.</description>
    <instruction>Everyone within one mile of the rail yard must leave now.</instruction>
    <area><areaDesc>Larkmoor</areaDesc></area>
  </info>
</alert>
