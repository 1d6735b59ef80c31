<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>chargeonce-system-under-test</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>chargeonce-acceptance</artifactId>
  <description>The harness against the reference systems</description>

  <properties>
    <acceptance.runtime>local</acceptance.runtime>
    <acceptance.tags>local</acceptance.tags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>chargeonce-junit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <!-- The launcher builds again when a source is newer than this file. -->
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <touch file="${project.build.directory}/built" mkdirs="true" verbose="false"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <groups>${acceptance.tags}</groups>
          <failIfNoTests>true</failIfNoTests>
          <systemPropertyVariables>
            <chargeonce.runtime>${acceptance.runtime}</chargeonce.runtime>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>containers</id>
      <properties>
        <acceptance.runtime>containers</acceptance.runtime>
        <acceptance.tags>containers</acceptance.tags>
      </properties>
    </profile>
    <profile>
      <id>matrix</id>
      <properties>
        <acceptance.tags>matrix</acceptance.tags>
      </properties>
    </profile>
    <profile>
      <id>one-scenario</id>
      <activation>
        <property>
          <name>scenario</name>
        </property>
      </activation>
      <properties>
        <acceptance.tags>named</acceptance.tags>
      </properties>
    </profile>
  </profiles>
</project>
