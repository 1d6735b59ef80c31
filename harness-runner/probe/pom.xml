<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-harness-runner</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-probe</artifactId>
  <description>The Java agent that gives the harness a JVM's clock and network</description>

  <properties>
    <!-- The JDK's internals cannot be reached under javac's release option. -->
    <maven.compiler.release/>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <agent.folder>${project.build.outputDirectory}/dev/chargeonce/probe/jars</agent.folder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.11.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>-Xlint:-options</arg>
            <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.perf=ALL-UNNAMED</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <!-- The module carries the agent's two jars as resources. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>asm</includeArtifactIds>
              <stripVersion>true</stripVersion>
              <silent>true</silent>
              <outputDirectory>${agent.folder}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>agent</id>
            <phase>process-classes</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>agent</classifier>
              <outputDirectory>${agent.folder}</outputDirectory>
              <excludes>
                <exclude>**/jars/**</exclude>
              </excludes>
              <archive>
                <compress>false</compress>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifestEntries>
                  <Premain-Class>dev.chargeonce.probe.Agent</Premain-Class>
                  <Can-Redefine-Classes>true</Can-Redefine-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <finalName>probe</finalName>
  </build>
</project>
