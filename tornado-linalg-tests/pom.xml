<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tornadolinalg</groupId>
    <artifactId>tornado-linalg-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>tornado-linalg-tests</artifactId>
  <description>One suite, run once per device. It gets the tornado device through the cli.</description>

  <dependencies>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-ejml</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-io</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.tornadolinalg</groupId>
      <artifactId>tornado-linalg-examples</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <portable.excluded.tags>${test.excluded.tags}</portable.excluded.tags>
    <!-- With none for one of these, the other's runs can go side by side with it. -->
    <suite.jvm.phase>test</suite.jvm.phase>
    <suite.tornado.phase>${tornadovm.test.phase}</suite.tornado.phase>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/src/test/${tornadovm.source.folder}</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>${tornadovm.javac.path}</arg>
                <arg>${tornadovm.javac.module}</arg>
              </compilerArgs>
            </configuration>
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
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>jvm</id>
            <phase>${suite.jvm.phase}</phase>
            <goals><goal>test</goal></goals>
            <configuration>
              <excludes>
                <!-- These need TornadoVM's classes even to be looked at. -->
                <exclude>**/interop/**</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
              <argLine>${test.flags}</argLine>
              <environmentVariables>
                <TORNADO_LINALG_DEVICE>jvm</TORNADO_LINALG_DEVICE>
              </environmentVariables>
              <excludedGroups>tornado,${test.excluded.tags}</excludedGroups>
              <reportsDirectory>${project.build.directory}/surefire-reports/jvm</reportsDirectory>
            </configuration>
          </execution>
          <execution>
            <id>jvm-portable</id>
            <phase>${suite.jvm.phase}</phase>
            <goals><goal>test</goal></goals>
            <configuration>
              <excludes>
                <!-- These need TornadoVM's classes even to be looked at. -->
                <exclude>**/interop/**</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
              <argLine>${test.flags} -Dtornadolinalg.jvm.portable=true</argLine>
              <environmentVariables>
                <TORNADO_LINALG_DEVICE>jvm</TORNADO_LINALG_DEVICE>
              </environmentVariables>
              <excludedGroups>tornado,once,${portable.excluded.tags}</excludedGroups>
              <reportsDirectory>${project.build.directory}/surefire-reports/jvm-portable</reportsDirectory>
            </configuration>
          </execution>
          <execution>
            <id>tornado</id>
            <phase>${suite.tornado.phase}</phase>
            <goals><goal>test</goal></goals>
            <configuration>
              <argLine>${tornadovm.flags} ${test.flags}</argLine>
              <environmentVariables>
                <TORNADO_LINALG_DEVICE>tornado</TORNADO_LINALG_DEVICE>
                <!-- PoCL then compiles a kernel once, and not again for each shape of grid. -->
                <POCL_WORK_GROUP_SPECIALIZATION>0</POCL_WORK_GROUP_SPECIALIZATION>
              </environmentVariables>
              <excludedGroups>jvm,once,${test.excluded.tags}</excludedGroups>
              <reportsDirectory>${project.build.directory}/surefire-reports/tornado</reportsDirectory>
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
          <execution>
            <id>report-missing-sdk</id>
            <phase>${tornadovm.missing.phase}</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <echo level="warning">The TornadoVM suite did not run: no SDK was found. Set TORNADOVM_HOME to run it.</echo>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- scripts/cuda: with -DskipTests, the run on tornado is the only one left. -->
    <profile>
      <id>tornado-only</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>tornado</id>
                <configuration><skipTests>false</skipTests></configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- scripts/package-kit: the jars that run the kernel tests and the conformance suite with no Maven. -->
    <profile>
      <id>kit</id>
      <dependencies>
        <dependency>
          <groupId>org.junit.platform</groupId>
          <artifactId>junit-platform-console</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>kit</id>
                <phase>package</phase>
                <goals><goal>copy-dependencies</goal></goals>
                <configuration>
                  <excludeGroupIds>com.tngtech.archunit,net.bytebuddy</excludeGroupIds>
                  <outputDirectory>${project.build.directory}/kit</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Ant's task, since report-aggregate needs each module as a dependency, and one is optional. -->
    <profile>
      <id>coverage</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <dependencies>
              <dependency>
                <groupId>org.jacoco</groupId>
                <artifactId>org.jacoco.ant</artifactId>
                <version>${jacoco.version}</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <id>report-coverage</id>
                <phase>test</phase>
                <goals><goal>run</goal></goals>
                <configuration>
                  <target>
                    <taskdef resource="org/jacoco/ant/antlib.xml"/>
                    <report>
                      <executiondata><file file="${coverage.folder}/jacoco.exec"/></executiondata>
                      <structure name="tornado-linalg">
                        <classfiles>
                          <fileset dir="../tornado-linalg" includes="*/target/classes/**/*.class"
                                   excludes="**/module-info.class,**/TornadoApplication*"/>
                        </classfiles>
                        <sourcefiles encoding="UTF-8">
                          <dirset dir="../tornado-linalg" includes="*/src/main/java"/>
                        </sourcefiles>
                      </structure>
                      <html destdir="${coverage.folder}"/>
                      <xml destfile="${coverage.folder}/jacoco.xml"/>
                    </report>
                    <echo level="info">The coverage report is ${coverage.folder}/index.html</echo>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
