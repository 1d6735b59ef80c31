<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-harness-runner</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-engine</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-fault-scenarios</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-links</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-wire</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-gateway</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-stack</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.jayway.jsonpath</groupId>
      <artifactId>json-path</artifactId>
      <version>3.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
  </dependencies>
</project>
