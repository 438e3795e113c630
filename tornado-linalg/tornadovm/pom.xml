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
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>empty-kernel-cache</id>
            <phase>process-test-classes</phase>
            <goals><goal>clean</goal></goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset><directory>${project.build.directory}/kernel-cache</directory></fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- TornadoVM writes the logs of failed kernels relative to the working directory. -->
          <workingDirectory>${project.build.directory}/work</workingDirectory>
          <environmentVariables>
            <TORNADO_LINALG_CACHE>${test.kernel.cache}</TORNADO_LINALG_CACHE>
          </environmentVariables>
          <argLine>${tornadovm.flags} ${test.flags}</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>dist</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <additionalOptions>
                <option>--module-path "${tornadovm.home}/share/java/tornado"</option>
                <option>${tornadovm.javac.module}</option>
              </additionalOptions>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
