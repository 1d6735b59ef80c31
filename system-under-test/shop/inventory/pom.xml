<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>shop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shop-inventory</artifactId>
  <description>The shop's stock and shipments</description>

  <properties>
    <service.name>inventory</service.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>shop-messaging</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
