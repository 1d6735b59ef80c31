<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-harness-runner</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-junit</artifactId>

  <!-- All are provided, so that none reaches a user's classpath. The harness's jars travel inside this one. -->
  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-cli</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <excludeArtifactIds>junit-jupiter-api</excludeArtifactIds>
              <!-- So that a newer version replaces the old one, and does not lie beside it. -->
              <stripVersion>true</stripVersion>
              <prependGroupId>true</prependGroupId>
              <overWriteReleases>true</overWriteReleases>
              <overWriteSnapshots>true</overWriteSnapshots>
              <silent>true</silent>
              <outputDirectory>${project.build.outputDirectory}/dev/chargeonce/junit/harness</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
