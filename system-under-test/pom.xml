<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-system-under-test</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>shop</module>
    <module>defects</module>
    <module>ticketing</module>
    <module>ticketing-defects</module>
    <module>rental</module>
    <module>benchmark</module>
    <module>distribution</module>
    <!-- Last, as it runs the jars of all the others. -->
    <module>acceptance</module>
  </modules>
</project>
