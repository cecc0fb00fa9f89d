<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.skein</groupId>
    <artifactId>skein</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>skein-cli</artifactId>
  <description>The skein command</description>

  <dependencies>
    <dependency>
      <groupId>dev.skein</groupId>
      <artifactId>skein-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <version>1.4</version>
    </dependency>
  </dependencies>
</project>
