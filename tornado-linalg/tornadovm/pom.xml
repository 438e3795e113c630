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

  <artifactId>tornado-linalg-tornadovm</artifactId>
  <description>The tornado device: kernels as TornadoVM task graphs.</description>

  <dependencies>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-core</artifactId>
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
              <compilerArgs combine.children="append">
                <arg>${tornadovm.javac.path}</arg>
                <arg>${tornadovm.javac.module}</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${tornadovm.javac.path}</arg>
                <arg>${tornadovm.javac.module}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>tornadovm-module-path</id>
            <phase>${tornadovm.prepare.phase}</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${tornadovm.flags} ${test.flags}</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
