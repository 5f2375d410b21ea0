<!-- The jars that Neo4j GDS adds to the server, for the peer in refresh.py. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphrec</groupId>
  <artifactId>gds-peer</artifactId>
  <version>1</version>
  <properties><gds>2.13.9</gds></properties>
  <dependencies>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>proc</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>proc-sysinfo</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>opengds-extension</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>open-model-catalog</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>open-write-services</artifactId><version>${gds}</version></dependency>
  </dependencies>
</project>
