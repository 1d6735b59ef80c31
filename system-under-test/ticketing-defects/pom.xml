<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-system-under-test</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ticketing-defects</artifactId>
  <description>Planted mistakes, which replace beans of ticketing when this jar is on its class path</description>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>ticketing</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>ticketing-defects</finalName>
  </build>
</project>
