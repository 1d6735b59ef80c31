<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chargeonce</groupId>
    <artifactId>shop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shop-payment</artifactId>
  <description>The shop's charges and refunds</description>

  <properties>
    <service.name>payment</service.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chargeonce</groupId>
      <artifactId>shop-messaging</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.stripe</groupId>
      <artifactId>stripe-java</artifactId>
      <version>31.1.0</version>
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
