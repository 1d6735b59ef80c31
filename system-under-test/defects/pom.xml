<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>shop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../shop</relativePath>
  </parent>

  <artifactId>shop-defects</artifactId>
  <description>Planted mistakes, which replace a service's beans when this jar is on its class path</description>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>shop-order</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>shop-payment</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>defects</finalName>
  </build>
</project>
