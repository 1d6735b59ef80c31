<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-harness-runner</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>api</module>
    <module>links</module>
    <module>wire</module>
    <module>probe</module>
    <module>runtime</module>
    <module>gateway</module>
    <module>technologies/technology</module>
    <module>testkit</module>
    <module>technologies/http</module>
    <module>technologies/sql</module>
    <module>technologies/postgres</module>
    <module>technologies/kafka</module>
    <module>technologies/mysql</module>
    <module>technologies/redis</module>
    <module>system</module>
    <module>run-folder</module>
    <module>engine</module>
    <module>deployment</module>
    <module>report</module>
    <module>cli</module>
    <module>junit</module>
  </modules>

  <properties>
    <kafka.version>4.4.0</kafka.version>
    <testcontainers.version>2.0.5</testcontainers.version>
    <!-- Tests with these tags need a Docker engine, servers that the machine has installed, or a browser. -->
    <excludedGroups>containers | installed-servers | browser</excludedGroups>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.netty</groupId>
        <artifactId>netty-bom</artifactId>
        <version>4.2.21.Final</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.23.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-bom</artifactId>
        <version>${slf4j.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.kafka</groupId>
        <artifactId>kafka-clients</artifactId>
        <version>${kafka.version}</version>
      </dependency>
      <dependency>
        <groupId>org.postgresql</groupId>
        <artifactId>postgresql</artifactId>
        <version>42.7.15</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <profiles>
    <!-- Also runs the tests that need mariadbd or mysqld, redis-server and npm on the PATH. They fail if one is missing. -->
    <profile>
      <id>installed-servers</id>
      <properties>
        <excludedGroups>containers | browser</excludedGroups>
      </properties>
    </profile>
    <!-- Also runs the tests that need a Docker engine. They fail if there is none. -->
    <profile>
      <id>containers</id>
      <properties>
        <excludedGroups>installed-servers | browser</excludedGroups>
      </properties>
    </profile>
    <!-- Also runs the tests that need Debian's chromium and chromium-driver. -->
    <profile>
      <id>browser</id>
      <properties>
        <excludedGroups>containers | installed-servers</excludedGroups>
      </properties>
    </profile>
  </profiles>
</project>
