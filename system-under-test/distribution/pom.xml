<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-system-under-test</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-distribution</artifactId>
  <description>The command line and the reference systems, as one archive that needs only a JDK</description>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>archive.xml</descriptors>
              <finalName>chargeonce</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
