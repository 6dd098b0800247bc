<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist-parent</artifactId>
    <version>0.9.0</version>
  </parent>

  <artifactId>joist-recipe</artifactId>
  <description>Reshapes records that do not conform, and suggests how.</description>

  <dependencies>
    <dependency>
      <groupId>dev.joist</groupId>
      <artifactId>joist-validator</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.joist</groupId>
          <artifactId>joist-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.joist</groupId>
          <artifactId>joist-inference</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
