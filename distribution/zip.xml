<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>zip</id>
  <formats><format>zip</format></formats>

  <files>
    <file>
      <source>${project.basedir}/../../distribution/bin/linalg</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../../scripts/common.sh</source>
      <outputDirectory>libexec</outputDirectory>
    </file>
    <file>
      <source>${project.basedir}/../../scripts/sdk-excludes.txt</source>
      <outputDirectory>libexec</outputDirectory>
    </file>
    <file>
      <source>${project.basedir}/../../LICENSE</source>
    </file>
    <file>
      <source>${project.basedir}/../../distribution/THIRD-PARTY.md</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
  </fileSets>

  <!-- TornadoVM is no Maven dependency, so none of its jars is among these. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
    </dependencySet>
  </dependencySets>
</assembly>
