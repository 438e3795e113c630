<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tornadolinalg</groupId>
    <artifactId>tornado-linalg-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tornado-linalg-cli</artifactId>
  <description>The linalg command.</description>

  <dependencies>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-ejml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-io</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <excludes><exclude>**/version.properties</exclude></excludes>
      </resource>
      <resource>
        <directory>src/main/resources</directory>
        <includes><include>**/version.properties</include></includes>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>org.tornadolinalg.cli.Main</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>sdk-from-environment</id>
      <activation>
        <file><exists>${env.TORNADOVM_HOME}/tornado-argfile</exists></file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.tornadolinalg</groupId>
          <artifactId>tornado-linalg-tornadovm</artifactId>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>sdk-from-sdkman</id>
      <activation>
        <property><name>!env.TORNADOVM_HOME</name></property>
        <file><exists>${user.home}/.sdkman/candidates/tornadovm/current/tornado-argfile</exists></file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.tornadolinalg</groupId>
          <artifactId>tornado-linalg-tornadovm</artifactId>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
