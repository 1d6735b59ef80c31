<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-system-under-test</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-benchmark</artifactId>
  <description>Measures the harness beside a hand-written test and beside faults at random times</description>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmark</finalName>
  </build>
</project>
