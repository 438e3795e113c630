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

  <artifactId>tornado-linalg-examples</artifactId>
  <description>Whole jobs, run by the tests.</description>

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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java</root>
                <root>${project.basedir}/src/main/${tornadovm.source.folder}</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>${tornadovm.javac.path}</arg>
                <arg>${tornadovm.javac.module}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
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
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
