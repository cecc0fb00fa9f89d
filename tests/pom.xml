<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.skein</groupId>
    <artifactId>skein</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>skein-tests</artifactId>
  <description>SQL files and tests across modules and processes</description>

  <dependencies>
    <dependency>
      <groupId>dev.skein</groupId>
      <artifactId>skein-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
